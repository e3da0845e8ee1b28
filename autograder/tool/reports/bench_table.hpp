// A lab's benchmark as text for the terminal.
#pragma once

#include <string>
#include <vector>

#include "reports/bench_results.hpp"

namespace gpulab::reports {

std::string bench_table(const LabBench& bench, bool colour);

/// A header and a line for each record, with numbers in full.
std::string table_csv(const BenchTable& table);

/// How many of the targets in these rows were met, and a line for each of the others.
std::string target_summary(const std::vector<LabBench>& benches);

}  // namespace gpulab::reports
