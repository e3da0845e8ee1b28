// Results as JSON; docs/students.md lists the keys.
#pragma once

#include <string>

#include "grading/results.hpp"

namespace gpulab::tool {

std::string json_text(const CheckResult& result);
std::string json_text(const RunResult& result);

}  // namespace gpulab::tool
