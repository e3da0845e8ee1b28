// The table that `run --counters` prints.
#pragma once

#include <string>
#include <vector>

#include "cli/terminal.hpp"
#include "grading/results.hpp"

namespace gpulab::cli {

/// A row for each source line of each launch. Launches in a row that counted alike share a table.
std::string counter_table(const std::vector<tool::Launch>& launches, const Style& style);

}  // namespace gpulab::cli
