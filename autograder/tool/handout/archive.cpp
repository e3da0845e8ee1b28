#include "handout/archive.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

Outcome cmake_tar(std::vector<std::string> arguments, const fs::path& folder = {}) {
  // A package may have been built on another machine.
  const char* cmake = fs::exists(GPULAB_CMAKE) ? GPULAB_CMAKE : "cmake";
  arguments.insert(arguments.begin(), {cmake, "-E", "tar"});
  // Names are converted from and to the locale's encoding.
  return run_process(
      {.arguments = arguments, .folder = folder, .environment = {{"LC_ALL", "C.UTF-8"}}});
}

}  // namespace

void write_zip(const fs::path& zip, const std::string& top, const Files& files) {
  const TemporaryFolder draft;
  for (const auto& [path, file] : files) save_file(draft.path() / "in" / top / path, file);
  const Outcome outcome =
      cmake_tar({"cf", "../out.zip", "--format=zip", "--", top}, draft.path() / "in");
  if (!outcome.succeeded()) {
    throw Error(fmt::format("cannot write {}: {}", display_path(zip), trim(outcome.output)));
  }
  write_file(zip, read_file(draft.path() / "out.zip"));
}

bool archive_holds(const fs::path& archive, const std::string& name) {
  const std::vector<std::string> paths =
      split_lines(cmake_tar({"tf", fs::absolute(archive)}).output);
  return std::ranges::any_of(
      paths, [&](const std::string& path) { return path.substr(path.find('/') + 1) == name; });
}

void unpack(const fs::path& archive, const fs::path& folder) {
  const auto run = [&](const char* action) {
    const Outcome outcome = cmake_tar({action, fs::absolute(archive)}, folder);
    if (outcome.succeeded()) return outcome.output;
    throw Error(fmt::format("{} is damaged, or is not a zip or tar archive. Download it again.",
                            display_path(archive)));
  };
  for (const std::string& path : split_lines(run("tf"))) {
    if (stays_inside(path)) continue;
    throw Error(fmt::format("{} is not a handout: `{}` leads out of it", display_path(archive),
                            printable(path)));
  }
  run("xf");
}

}  // namespace gpulab::handout
