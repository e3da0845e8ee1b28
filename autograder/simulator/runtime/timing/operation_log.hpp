// Writes the estimated timeline as `operation` events.
#pragma once

#include <cstddef>
#include <string>

#include "timing/estimate.hpp"

namespace sim {

/// A program may launch a million kernels. So after the first thousand operations, only one that is
/// the longest of its name so far is written at once. The others are added up by name.
void log_operation(const std::string& name, std::size_t stream, double start,
                   const Duration& duration);

/// Writes those sums, when the program ends.
void finish_operation_log();

}  // namespace sim
