// The options of bench, view and study. gpulab-bench runs these commands.
#pragma once

#include <string>

#include "cli/command_line.hpp"

namespace gpulab::cli {

struct BenchOptions {
  std::string lab = {};  ///< Empty: every lab.
  bool solution = false;
  std::string from = {};
  Args tasks = {};
  std::string input = {};
  std::string json = {};
  std::string plots = {};     ///< Empty: plots/ in the build folder.
  int jobs = 0;               ///< Compilers at once. Zero: one for each processor.
  int timeout_seconds = 300;  ///< For one run of a lab's bench program.
  std::string opencl_device = {};
  std::string gpu = {};  ///< The card to estimate CUDA labs for. Empty: time them on a real one.

  void declare(Parser& parser);
};

struct ViewOptions {
  std::string lab;
  bool solution = false;
  std::string from;
  std::string opencl_device;
  std::string input;
  std::string out;
  Args passed_on;

  void declare(Parser& parser);
};

struct StudyOptions {
  BenchOptions bench = {};            ///< Its lab may be empty if only one has a study.
  Args platforms = {}, kernels = {};  ///< None: all.
  int max_side = 0;                   ///< Zero: the study's own.
  std::string costs = {};             ///< Empty: the study's costs.toml.
  std::string out = "study-report";
  bool add = false;     ///< Keeps what `out` has for other platforms and kernels.
  bool redraw = false;  ///< Measures nothing.

  void declare(Parser& parser);
};

}  // namespace gpulab::cli
