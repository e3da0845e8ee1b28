#include "bench/compiler.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "bench/plan.hpp"
#include "grading/opencv.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::benchmarking {
namespace fs = std::filesystem;
using namespace tool;
namespace {

Args operator+(Args first, const Args& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

fs::path harness_headers() { return source_root() / "autograder/harness/include"; }

Args include_flags(const Lab& lab, const std::vector<fs::path>& folders) {
  Args flags = {"-I" + lab.folder.string()};
  for (const fs::path& folder : folders) flags.push_back("-I" + folder.string());
  return flags;
}

/// A baseline may come from a library that the lab's tasks do not use.
Args cuda_libraries_of(const Lab& lab) {
  Args libraries = lab.libraries;
  std::string text;
  if (fs::exists(lab.folder / "bench.cu")) text = read_file(lab.folder / "bench.cu");
  for (const fs::path& header : headers_under(lab.folder)) text += '\n' + read_file(header);
  for (const char* library : {"cublas", "cusparse"}) {
    if (contains(text, library)) libraries.emplace_back(library);
  }
  return libraries;
}

}  // namespace

Compiler nvcc_compiler(const Lab& lab, const fs::path& nvcc, int capability) {
  install_packages(lab.packages);
  const Args start = {nvcc, fmt::format("-arch=sm_{}", capability), "-o", "program"};
  const Args compile = start + nvcc_flags() + Args{"-c", "{source}"};
  Args link = start + Args{"{source}"} + gpu_link_flags(cuda_libraries_of(lab));
  for (const std::string& library : lab.linked) link.push_back("-l" + library);
  return {.extensions = {".cu"},
          .compile_task = compile,
          .compile_main = compile + include_flags(lab, {harness_headers()}),
          .link = link,
          .leave_undefined = {"-Xcompiler", "-no-pie", "-Xlinker", "--warn-unresolved-symbols"},
          .header_folders = {harness_headers()}};
}

Compiler simulator_compiler(const Lab& lab) {
  install_packages(lab.packages);
  if (contains(lab.libraries, "thrust")) install_thrust();
  build_targets("the simulator", {"gpulab_run_tools", "gpulab_task_pch"});
  const fs::path common = source_root() / "common/include";
  const std::vector<fs::path> headers = {source_root() / "autograder/simulator/include",
                                         build_folder() / "autograder/simulator/alias_headers"};
  const Args simcc = {built_file("simcc"), "-o", "program", "{source}"};
  Args link = simcc;
  for (const std::string& library : lab.linked) link.push_back(library_file(library));
  // As with a lab's tests, the program is plain C++, and only the tasks are watched.
  const Args host = {built_file("c++"),
                     "-std=c++20",
                     "-O1",
                     "-fPIE",
                     "-DGPULAB_SIMULATOR=1",
                     "-c",
                     "{source}",
                     "-o",
                     "program",
                     "-I",
                     common};
  return {.extensions = {".cu"},
          .compile_task = simcc + Args{"-c", "-I", common, "--pch", built_file("pch")},
          .compile_main = host + include_flags(lab, headers),
          .link = link,
          .header_folders = headers};
}

Compiler host_compiler(const Lab& lab, const Args& flags) {
  const Args link = Args{built_file("c++"), "-std=c++20", "{source}", "-o", "program"} + flags;
  const Args compile = link + Args{"-c", "-I", source_root() / "common/include"};
  return {.extensions = {".cpp"},
          .compile_task = compile,
          .compile_main = compile + include_flags(lab, {harness_headers()}),
          .link = link,
          .leave_undefined = {"-no-pie", "-Wl,--warn-unresolved-symbols"},
          .header_folders = {harness_headers()}};
}

Compiler with_opencv(Compiler compiler, const Lab& lab) {
  const LibraryFlags opencv = opencv_flags(lab, {"imgproc", "core"});
  compiler.compile_task = compiler.compile_task + opencv.compile;
  compiler.compile_main = compiler.compile_main + opencv.compile;
  compiler.link = compiler.link + opencv.link;
  return compiler;
}

Compiler runtime_compiler(const Lab& lab, const std::string& pass) {
  const Runtime& runtime = *lab.runtime;
  const Args command = runtime.compile_command(pass + ".cpp", pass);
  if (command.empty()) {
    throw Error(fmt::format("the runtime {} has no [[compile]] entry whose `passes` include \"{}\"",
                            runtime.name, pass));
  }
  const std::string line = join(command, " ");
  const bool uses_tools = contains(line, "{link}") || contains(line, "{tools}");
  Args packages = lab.packages;
  if (!uses_tools && command.front() == "{cxx}" && !contains(line, " -l")) {
    // The plain compiler needs nothing of what the runtime's tests do.
    std::erase_if(packages, [&](const auto& group) { return contains(runtime.packages, group); });
  }
  install_packages(packages);
  if (uses_tools) {
    // CMake leaves a runtime out until its packages are there.
    if (!fs::exists(runtime.tools())) build_targets("", {"-DGPULAB_NEEDED_LAB=" + lab.name});
    build_targets("the lab's runtime", {"gpulab_runtime_" + runtime.name});
  }

  Placeholders placeholders = runtime.placeholders(lab.linked);
  placeholders["tests"] = {};
  Compiler compiler{.extensions = {},
                    .compile_task = {},
                    .compile_main = {},
                    .link = expand(command, placeholders),
                    .leave_undefined = {"-no-pie", "-Wl,--warn-unresolved-symbols"},
                    .header_folders = {harness_headers()}};
  for (const std::string& extension : runtime.extensions()) {
    if (runtime.compile_command(pass + extension, pass) == command) {
      compiler.extensions.push_back(extension);
    }
  }
  const fs::path own_headers = source_root() / "autograder/runtimes" / runtime.name / "include";
  if (fs::exists(own_headers)) compiler.header_folders.push_back(own_headers);
  placeholders["link"] = {};
  compiler.compile_task = expand(command, placeholders) + Args{"-c"};
  compiler.compile_main = compiler.compile_task + include_flags(lab, compiler.header_folders);
  return compiler;
}

}  // namespace gpulab::benchmarking
