// The commands that make a lab's benchmark or viewer, for each kind of lab.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grading/lab.hpp"
#include "grading/runtime.hpp"

namespace gpulab::studio {

using grading::Words;

/// Each command takes `{source}`, and leaves `program` in its folder.
struct Compiler {
  Words extensions;  ///< Of the task files that it compiles. The program loads the others.
  Words compile_task;
  Words compile_main;
  Words link;
  Words leave_undefined = {};  ///< Added to `link`, so that tasks may be absent.
  std::vector<std::filesystem::path> header_folders = {};  ///< Beside common's and the lab's.
};

/// `capability` is the GPU's, such as 90.
Compiler nvcc_compiler(const grading::Lab& lab, const std::filesystem::path& nvcc, int capability);

/// Builds the simulator if need be.
Compiler simulator_compiler(const grading::Lab& lab);

/// The C++ compiler with these flags, for a program that needs none of a runtime's tools.
Compiler host_compiler(const grading::Lab& lab, const Words& flags);

/// The runtime's command for `bench` or `view`. Installs and builds what the runtime needs.
Compiler runtime_compiler(const grading::Lab& lab, const std::string& pass);

/// Adds OpenCV if the lab uses it. Another lab's program, which only borrows a task, does without.
Compiler with_opencv(Compiler compiler, const grading::Lab& lab);

}  // namespace gpulab::studio
