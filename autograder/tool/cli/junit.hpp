// Results as JUnit XML, which CI services show.
#pragma once

#include <string>

#include "cli/feedback.hpp"

namespace gpulab::cli {

/// A suite for each task, with a case for each test and each budget.
std::string junit_xml(const tool::CheckResult& result, const FeedbackSettings& settings);

}  // namespace gpulab::cli
