// Builds a study's programs and runs them, one at a time and each kernel in a process of its own.
#pragma once

#include <functional>

#include "studio/bench_command.hpp"
#include "studio/study/manifest.hpp"

namespace gpulab::study {

struct Request {
  grading::Lab lab;
  Manifest manifest;
  studio::BenchOptions options;  ///< Whose work, how many compilers, and the time limit.
  Words platforms;
  Words kernels;
  std::vector<int> sides;
};

/// Hands over each sweep as it ends. One that cannot be made says why, and stops no other.
void run_sweeps(const Request& request, const studio::BenchMachine& machine,
                const std::function<void(const Sweep&)>& take);

}  // namespace gpulab::study
