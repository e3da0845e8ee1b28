// gpulab exec
#include <cstdlib>

#include "base/error.hpp"
#include "base/process.hpp"
#include "cli/commands.hpp"
#include "toolchain/toolchain.hpp"
#include "toolchain/vocabulary.hpp"

namespace gpulab::cli {
using namespace tool;
namespace {

/// Makefiles do not quote `$(CUDA_PATH)` or `$(shell which nvcc)`, so they get a link if need be.
fs::path without_spaces(const fs::path& folder) {
  if (folder.string().find(' ') == std::string::npos) return folder;
  fs::path cache = variable("XDG_CACHE_HOME");
  if (cache.empty()) cache = variable("HOME") + "/.cache";
  const fs::path link = cache / "gpulab" / ("toolkit-" + std::to_string(fs::hash_value(folder)));
  std::error_code ignored;
  fs::create_directories(link.parent_path(), ignored);
  fs::create_directory_symlink(folder, link, ignored);
  return fs::equivalent(link, folder, ignored) ? link : folder;
}

}  // namespace

void ExecOptions::declare(Parser& parser) {
  parser.command("exec", students,
                 "Run a command, such as make, whose nvcc builds for the simulator");
  parser.choice("--gpu", card_names(), gpu, "Build for this card, and run programs on it");
  parser.flag("--fast", fast,
              "Run programs on all cores, and skip the checks for races and uninitialized reads");
  parser.rest(command);
  parser.refuse_if([this] { return command.empty(); }, "`exec` needs a command, as in: exec make");
  parser.footer(
      "The command and its arguments follow the options. The exit status is the command's.");
}

int exec_command(const ExecOptions& options) {
  make_ready({.description = "the simulator",
              .packages = options.command[0] == "make" ? Args{"make"} : Args(),
              .targets = {"gpulab-nvcc"}});
  const fs::path toolkit = without_spaces(built_file("simulator_nvcc").parent_path().parent_path());
  const auto set = [](const char* name, const std::string& value) {
    setenv(name, value.c_str(), 1);
  };
  set("PATH", toolkit.string() + "/bin:" + variable("PATH"));
  for (const char* name : {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT"}) set(name, toolkit);
  // CMake would look beside the C compiler first.
  set("CUDACXX", "nvcc");
  set("CXX", "g++");
  for (const char* name : {"NVCC", "CUDAToolkit_ROOT", "CUDA_TOOLKIT_ROOT"}) unsetenv(name);
  set("GPULAB_IN_EXEC", "1");
  if (!options.gpu.empty()) set("GPULAB_GPU", options.gpu);
  if (options.fast) set("GPULAB_SIM_FAST", "1");

  Args command = options.command;
  if (command[0].find('/') == std::string::npos) {
    const std::optional<fs::path> program = find_program(command[0]);
    if (!program) throw Error("there is no program `" + command[0] + "` on the PATH");
    command[0] = *program;
  }
  replace_process(command);
}

}  // namespace gpulab::cli
