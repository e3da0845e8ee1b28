// A lab's study/study.toml: which kernels to run, and the programs that run them.
#pragma once

#include <string>
#include <vector>

#include "bench/study/results.hpp"
#include "grading/lab.hpp"

namespace gpulab::study {

using tool::Args;

struct Program {
  std::string source;
  Args kernels;
  Args flags;       ///< For the C++ compiler. None: it is built as that lab's benchmark is.
  std::string lab;  ///< Whose tasks it takes. Empty: the study's own.
  Args tasks;
};

struct Recipe {
  Platform platform;
  std::string cure;  ///< What to do if there is no device.
  Args packages;
  Args environment;
  Args files;    ///< That its programs load.
  Args counted;  ///< FILE, or FILE=KERNEL.
  std::vector<Program> programs;
};

struct Manifest {
  fs::path folder;
  std::string title = {};
  int smallest_side = 0, largest_side = 0;
  std::string main = {};  ///< Linked into every program.
  std::vector<Kernel> kernels = {};
  std::vector<Recipe> recipes = {};
};

/// Throws an Error with the file, line and cause if anything is wrong.
Manifest load_manifest(const fs::path& file);

}  // namespace gpulab::study
