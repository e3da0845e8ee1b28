// A program's estimated times: in words for the terminal, and in pictures for its page.
#pragma once

#include <string>
#include <vector>

#include "grading/results.hpp"
#include "reports/html.hpp"

namespace gpulab::reports {

/// "main memory" for "dram"
std::string limit_in_words(const std::string& limit);

/// Both are empty if no kernel ran.
std::string estimate_summary(const std::vector<tool::Operation>& timeline);
Html estimate_section(const std::vector<tool::Operation>& timeline);

}  // namespace gpulab::reports
