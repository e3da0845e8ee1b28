// The JSON that a lab's bench program writes, and the JSON that `bench --json` writes.
#pragma once

#include <string>
#include <vector>

#include "reports/bench_results.hpp"

namespace gpulab::reports {

/// Adds the records in `lines`, one JSON object a line, to `bench`. A point of a sweep replaces an
/// earlier one of its size, and a plot an earlier one of its name. Returns whether the program
/// wrote its closing record. A last line with no line end was cut short by a crash, and is left
/// out; any other bad line throws a tool::Error.
bool read_bench_records(const std::string& lines, LabBench& bench);

std::string bench_json(const std::vector<LabBench>& benches,
                       const std::vector<LeftOut>& left_out = {});

}  // namespace gpulab::reports
