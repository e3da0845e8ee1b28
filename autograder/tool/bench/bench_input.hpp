// Judges the file given to `bench --input`, on a machine that need have neither a GPU nor nvcc.
#pragma once

#include <functional>
#include <string>

#include "base/cache.hpp"
#include "bench/bench_command.hpp"
#include "grading/lab.hpp"

namespace gpulab::benchmarking {

/// Runs the lab's check_input.cpp on the file, and returns what it says of a good one. Throws an
/// Error with its message for a bad one, or if the lab takes no input. `progress` hears of the
/// program's source if that has to be compiled.
std::string check_bench_input(const tool::Lab& lab, const BenchOptions& options,
                              const tool::Cache& cache,
                              const std::function<void(const std::string&)>& progress);

}  // namespace gpulab::benchmarking
