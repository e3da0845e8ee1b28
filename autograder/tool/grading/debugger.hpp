// Runs a program that was built for the simulator in gdb.
#pragma once

#include <cstdint>

#include "base/process.hpp"
#include "grading/lab.hpp"
#include "grading/results.hpp"

namespace gpulab::tool {

/// The command, started by gdb with these options, on the user's terminal and without limits.
Command in_gdb(Command command, const std::vector<std::string>& options = {});

/// Builds a checked task for debugging, and runs its failed test in gdb. That stops at the line and
/// thread which the failure names, or else at the start of the first kernel.
void debug_failed_test(const Lab& lab, const TaskResult& result, std::uint32_t seed);

}  // namespace gpulab::tool
