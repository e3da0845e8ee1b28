// gpulab bench: times a lab's tasks against their baselines on a real device.
#pragma once

#include <functional>
#include <ostream>

#include "cli/bench_commands.hpp"
#include "grading/course.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::benchmarking {

using cli::BenchOptions;

/// What the command needs from the machine, so that tests can stand in for it.
struct BenchMachine {
  tool::Course course;
  fs::path build_folder;
  std::function<fs::path()> require_nvcc;
  std::function<tool::Gpu()> require_gpu;
  std::ostream& out;
  std::ostream& err;
  bool colour = false;
};

/// Returns 0 if every task was timed, whatever its speed; 1 if one was not; and 2 if a lab's
/// benchmark could not run. With no lab named, those that the machine cannot time are left out.
/// Throws an Error if nothing can run.
int bench_command(const BenchOptions& options, const BenchMachine& machine);

}  // namespace gpulab::benchmarking
