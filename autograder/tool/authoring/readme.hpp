// Compares a lab's README with its lab.toml. docs/lab-format.md says what is compared.
#pragma once

#include <string>
#include <vector>

#include "grading/lab.hpp"

namespace gpulab::tool {

struct ReadmeReport {
  std::vector<std::string> problems;       ///< A sentence for each, which says what to change.
  std::vector<std::string> compared = {};  ///< Those of "tasks", "points" and "budgets" it gives.
};

ReadmeReport compare_readme(const Lab& lab, const std::string& readme);

}  // namespace gpulab::tool
