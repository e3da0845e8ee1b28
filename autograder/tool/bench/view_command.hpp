// gpulab view: builds a lab's view.cpp with the tasks, and runs it on the user's terminal.
#pragma once

#include "cli/bench_commands.hpp"

namespace gpulab::benchmarking {

using cli::ViewOptions;

/// Returns 1 if a task is unfinished, does not compile or fails, and otherwise the viewer's status.
int view_command(const ViewOptions& options);

}  // namespace gpulab::benchmarking
