// What only nvcc knows about a kernel: its registers, and so how many of its blocks fit.
#pragma once

#include "base/process.hpp"
#include "grading/results.hpp"

namespace gpulab::tool {

/// Has nvcc compile the run's CUDA files for the estimated card, with `flags`, and gives each
/// estimate its registers. A launch that has too many gets a warning. Where there is no nvcc, or it
/// rejects a file, the estimates stay without.
void add_registers(RunResult& run, const Args& flags);

}  // namespace gpulab::tool
