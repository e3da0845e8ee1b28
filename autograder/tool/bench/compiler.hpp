// The commands that make a lab's benchmark or viewer.
#pragma once

#include <string>
#include <vector>

#include "grading/lab.hpp"
#include "toolchain/compile_command.hpp"

namespace gpulab::benchmarking {

using tool::Args;

/// Each command takes `{source}`, and leaves `program` in its folder.
struct Compiler {
  Args extensions;  ///< Of the task files that it compiles. The program loads the others.
  Args compile_task;
  Args compile_main;
  Args link;
  Args leave_undefined = {};                  ///< Added to `link`, so that tasks may be absent.
  std::vector<fs::path> header_folders = {};  ///< Beside common's and the lab's.
};

/// nvcc, for the code of this GPU alone.
tool::Nvcc nvcc_for(const tool::Gpu& gpu, const fs::path& nvcc);

/// The runtime's commands for a pass such as `bench` or `view`. Installs and builds what they need.
/// Another lab's program, which only borrows a task, gets no library that has to be installed.
Compiler lab_compiler(const tool::Lab& lab, const std::string& pass, const tool::Nvcc& nvcc = {},
                      bool own_program = true);

/// The C++ compiler with these flags, for a program that needs none of a runtime's tools.
Compiler host_compiler(const tool::Lab& lab, const Args& flags);

}  // namespace gpulab::benchmarking
