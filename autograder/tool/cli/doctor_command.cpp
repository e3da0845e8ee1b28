// gpulab doctor
#include <fmt/format.h>

#include <functional>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/handout_commands.hpp"
#include "cli/opencl_devices.hpp"
#include "cli/terminal.hpp"
#include "grading/course.hpp"
#include "toolchain/bubblewrap.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::cli {
using namespace tool;
namespace {

constexpr std::size_t column = 22;  // where report() puts the first line

/// The first line of a program's --version that holds `mark`.
std::string version_of(const std::string& program, const char* mark = "") {
  for (const std::string& line : split_lines(run_process({{program, "--version"}}).output)) {
    if (contains(line, mark)) return line;
  }
  throw Error(program + " does not say its version");
}

std::string try_simulator() {
  const TemporaryFolder folder;
  write_file(folder.path() / "probe.cu", R"(
__global__ void count(int* total) { atomicAdd(total, 1); }
int main() {
  int* total;
  cudaMallocManaged(&total, sizeof(int));
  *total = 0;
  count<<<2, 32>>>(total);
  cudaDeviceSynchronize();
  const bool right = *total == 64;
  cudaFree(total);
  return right ? 0 : 1;
})");
  const RunResult result = run_standalone({.files = {folder.path() / "probe.cu"}});
  if (result.failure) throw Error("a trial program " + result.failure->message);
  if (!result.findings.empty()) throw Error(result.findings.front().message);
  if (result.exit_code != 0) throw Error("a test kernel gave the wrong result");
  return "compiled and ran a kernel";
}

std::string try_labs() {
  const std::vector<fs::path> folders = current_course().lab_folders();
  for (const fs::path& folder : folders) load_lab(folder);
  return plural(folders.size(), "lab");
}

std::string try_space() {
  const std::uintmax_t megabytes = fs::space(build_folder()).available >> 20;
  const std::string text =
      fmt::format("{}, with {} MiB free", display_path(build_folder()), megabytes);
  if (megabytes < 200) throw Error(text + ". Free some space, or set GPULAB_BUILD_DIR.");
  return text;
}

std::string try_gpu() {
  const Gpu gpu = require_gpu();
  return fmt::format("{}, compute capability {:.1f}", gpu.name, gpu.capability / 10.0);
}

std::string try_opencl() {
  std::vector<std::string> lines = list_opencl_devices();
  if (lines.size() > 1) lines.emplace_back("--opencl-device N picks another.");
  return join(lines, "\n" + std::string(column, ' '));
}

std::string try_gdb() {
  if (!find_program("gdb")) throw Error("not installed. `check --gdb` or `run --gdb` installs it.");
  return version_of("gdb");
}

std::string try_sandbox() {
  const std::string advice = apparmor_advice(std::string(column, ' '));
  if (!find_program("bwrap")) throw Error("not installed. `grade` installs bubblewrap." + advice);
  const Outcome trial =
      run_process({.arguments = joined(bubblewrap_command(), {"--ro-bind", "/", "/", "/bin/true"}),
                   .folder = "/"});
  if (trial.succeeded()) return version_of("bwrap") + ", for `grade`";
  throw Error(fmt::format("`grade` cannot start one: {}{}", trim(trial.output),
                          advice.empty() ? ". See docs/sandbox.md." : advice));
}

/// Prints one row, and says whether the probe went well.
bool report(const char* subject, bool needed, const std::function<std::string()>& probe) {
  const Style style = Style::of(stdout);
  try {
    const std::string found = probe();
    fmt::print("  {}  {:<13} {}\n", style.good("ok  "), subject, found);
    return true;
  } catch (const Error& error) {
    fmt::print("  {}  {:<13} {}\n", needed ? style.bad("FAIL") : style.caution("none"), subject,
               error.what());
    return false;
  }
}

}  // namespace

void DoctorOptions::declare(Parser& parser) {
  parser.command("doctor", students, "Say what works on this machine");
}

int doctor_command(const DoctorOptions& /*options*/) {
  fmt::print("Needed\n");
  bool ready = report("compiler", true, [] { return version_of(built_file("c++")); });
  ready &= report("build folder", true, try_space);
  ready &= report("labs", true, try_labs);
  ready &= report("simulator", true, try_simulator);
  fmt::print("Optional\n");
  report("nvcc", false, [] { return version_of(require_nvcc(), "release"); });
  const bool has_gpu = report("GPU", false, try_gpu);
  report("OpenCL", false, try_opencl);
  report("gdb", false, try_gdb);
  if (!fs::exists(source_root() / manifest_name)) report("sandbox", false, try_sandbox);
  fmt::print("\n{}\n", !ready    ? "Fix what failed, then run `doctor` again."
                       : has_gpu ? "Everything works: `check` uses the simulator and the GPU."
                                 : "`check` and `run` work, and every point can be earned. With no "
                                   "GPU, `bench` estimates the times of CUDA labs.");
  return ready ? 0 : 2;
}

}  // namespace gpulab::cli
