// Fills in a runtime's compile commands, for `check`, `grade`, `bench`, `view` and `run` alike.
#pragma once

#include <string>

#include "toolchain/runtime.hpp"

namespace gpulab::tool {

struct Nvcc {
  fs::path program = {};
  std::string architecture = {};  ///< "native", or a name such as "sm_75".
};

struct CompileSettings {
  Args libraries = {};  ///< From libraries.hpp. Their packages must be installed.
  Args linked = {};     ///< A lab's `link`.
  Args flags = {};
  std::string gpu = {};  ///< The card to simulate, for a pass that does.
  Nvcc nvcc = {};        ///< For a pass that uses it.
};

/// What the commands of a pass need, but for {source} and {tests}.
Placeholders compile_placeholders(const Runtime& runtime, const std::string& pass,
                                  const CompileSettings& settings);

/// Makes a command that compiles a C++ or CUDA file stop after "-E", "-S" or "-c". Each function
/// and variable gets a section of its own, as object_file.hpp needs.
Args stopping_after(Args command, const std::string& stage, bool is_nvcc);

}  // namespace gpulab::tool
