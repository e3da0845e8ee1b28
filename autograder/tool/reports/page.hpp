// The page that --report writes: one HTML file that needs no network and no script.
#pragma once

#include <string>

#include "grading/results.hpp"
#include "reports/html.hpp"

namespace gpulab::reports {

std::string run_page(const tool::RunResult& run);
std::string check_page(const tool::CheckResult& check);

/// The part of check_page() that follows its table of scores.
Html task_reports(const std::vector<tool::TaskResult>& tasks);

/// A table from the cells of its heading and its rows, or nothing if there are no rows.
Html table(const Html& head, const Html& rows);

}  // namespace gpulab::reports
