// The commands that make a lab's benchmark or viewer, for each kind of lab.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grading/lab.hpp"
#include "toolchain/runtime.hpp"

namespace gpulab::benchmarking {

using tool::Args;

/// Each command takes `{source}`, and leaves `program` in its folder.
struct Compiler {
  Args extensions;  ///< Of the task files that it compiles. The program loads the others.
  Args compile_task;
  Args compile_main;
  Args link;
  Args leave_undefined = {};  ///< Added to `link`, so that tasks may be absent.
  std::vector<std::filesystem::path> header_folders = {};  ///< Beside common's and the lab's.
};

/// `capability` is the GPU's, such as 90.
Compiler nvcc_compiler(const tool::Lab& lab, const std::filesystem::path& nvcc, int capability);

/// Builds the simulator if need be.
Compiler simulator_compiler(const tool::Lab& lab);

/// The C++ compiler with these flags, for a program that needs none of a runtime's tools.
Compiler host_compiler(const tool::Lab& lab, const Args& flags);

/// The runtime's command for `bench` or `view`. Installs and builds what the runtime needs.
Compiler runtime_compiler(const tool::Lab& lab, const std::string& pass);

/// Adds OpenCV if the lab uses it. Another lab's program, which only borrows a task, does without.
Compiler with_opencv(Compiler compiler, const tool::Lab& lab);

}  // namespace gpulab::benchmarking
