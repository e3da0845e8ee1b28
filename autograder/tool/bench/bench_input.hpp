// Judges the file given to `bench --input`, on a machine that need have neither a GPU nor nvcc.
#pragma once

#include <functional>
#include <string>

#include "grading/cache.hpp"
#include "grading/lab.hpp"
#include "studio/bench_command.hpp"

namespace gpulab::studio {

/// Runs the lab's check_input.cpp on the file, and returns what it says of a good one. Throws an
/// Error with its message for a bad one, or if the lab takes no input. `progress` hears of the
/// program's source if that has to be compiled.
std::string check_bench_input(const grading::Lab& lab, const BenchOptions& options,
                              const grading::Cache& cache,
                              const std::function<void(const std::string&)>& progress);

}  // namespace gpulab::studio
