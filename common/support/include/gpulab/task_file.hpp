// For files that a program loads as it runs, such as OpenCL kernels and shaders.
#pragma once

#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <string>

namespace gpulab {

/// The path of a task's file, or of one of the lab's `files`. Under `gpulab view` it is the file
/// that you edit, so a viewer can load it again. Tests and benchmarks run in a folder of copies.
inline std::string task_file(const std::string& name) {
  const char* paths = std::getenv("GPULAB_TASK_FILES");
  std::istringstream lines(paths != nullptr ? paths : "");
  for (std::string path; std::getline(lines, path);) {
    if (path.ends_with('/' + name)) return path;
  }
  return name;
}

/// Such a file does not compile. what() is the compiler's log.
struct CompileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace gpulab
