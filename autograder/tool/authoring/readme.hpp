// Compares a lab's README with its lab.toml. docs/lab-format.md says what is compared.
#pragma once

#include <string>
#include <vector>

#include "grading/lab.hpp"

namespace gpulab::tool {

/// A sentence for each disagreement about tasks, points or budgets, which says what to change.
std::vector<std::string> readme_problems(const Lab& lab, const std::string& readme);

}  // namespace gpulab::tool
