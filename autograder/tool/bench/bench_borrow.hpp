// Times the tasks that a lab borrows from others, each in a benchmark of the lab that owns it.
#pragma once

#include <functional>

#include "grading/course.hpp"
#include "studio/bench_run.hpp"

namespace gpulab::studio {

/// Gives a plan its compiler and compiles it. Throws an Error if the machine cannot run it.
using Prepare = std::function<void(Plan&)>;

/// With --solution the references are timed, and otherwise the student's own work in labs/. What
/// cannot be timed gets a note, and is no failure.
Loans borrow(const grading::Lab& lab, const grading::Course& course, const BenchOptions& options,
             const grading::Venue& venue, const Prepare& prepare);

}  // namespace gpulab::studio
