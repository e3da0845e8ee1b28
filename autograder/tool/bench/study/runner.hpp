// Builds a study's programs and runs them, one at a time and each kernel in a process of its own.
#pragma once

#include <functional>

#include "bench/bench_command.hpp"
#include "bench/study/manifest.hpp"

namespace gpulab::study {

struct Request {
  tool::Lab lab;
  Manifest manifest;
  benchmarking::BenchOptions options;  ///< Whose work, how many compilers, and the time limit.
  Args platforms;
  Args kernels;
  std::vector<int> sides;
};

/// Hands over each sweep as it ends. One that cannot be made says why, and stops no other.
void run_sweeps(const Request& request, const benchmarking::BenchMachine& machine,
                const std::function<void(const Sweep&)>& take);

}  // namespace gpulab::study
