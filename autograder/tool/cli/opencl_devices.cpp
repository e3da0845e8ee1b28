#include "cli/opencl_devices.hpp"

#include <cstdlib>

#include "base/error.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "toolchain/runtime.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::cli {
using namespace tool;
namespace {

Args ask_about_devices(const Runtime& opencl, const char* question) {
  make_ready({.description = "the list of OpenCL devices",
              .packages = opencl.packages,
              .targets = {"opencl-devices"}});
  const Outcome outcome = run_process(
      {.arguments = {opencl.tools() / "devices", question}, .limits = {.wall_seconds = 120}});
  Args lines = split_lines(printable(outcome.output));
  if (outcome.succeeded()) return lines;
  throw Error(lines.empty() ? "an OpenCL driver crashed or hung" : join(lines, "\n"));
}

}  // namespace

std::vector<std::string> list_opencl_devices() {
  const auto opencl = load_runtime("opencl");
  if (!missing_packages(opencl->packages).empty()) {
    throw Error("not installed. The first `check` of an OpenCL lab installs it.");
  }
  return ask_about_devices(*opencl, "list");
}

void pick_opencl_device(const std::string& wish) {
  if (wish.empty()) return;
  const auto opencl = load_runtime("opencl");
  setenv("GPULAB_OPENCL_DEVICE", wish.c_str(), 1);
  ask_about_devices(*opencl, "chosen");
}

}  // namespace gpulab::cli
