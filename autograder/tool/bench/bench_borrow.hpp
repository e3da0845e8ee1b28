// Times the tasks that a lab borrows from others, each in a benchmark of the lab that owns it.
#pragma once

#include <functional>

#include "bench/bench_run.hpp"
#include "grading/course.hpp"

namespace gpulab::benchmarking {

/// Gives a plan its compiler and compiles it. Throws an Error if the machine cannot run it.
using Prepare = std::function<void(Plan&)>;

/// With --solution the references are timed, and otherwise the student's own work in labs/. What
/// cannot be timed gets a note, and is no failure.
Loans borrow(const tool::Lab& lab, const tool::Course& course, const BenchOptions& options,
             const tool::ExecutionContext& execution, const Prepare& prepare);

}  // namespace gpulab::benchmarking
