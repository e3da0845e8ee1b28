// Holds counted work against a task's budgets.
#pragma once

#include <string>
#include <vector>

#include "grading/lab.hpp"
#include "grading/results.hpp"

namespace gpulab::tool {

/// Throws an Error if the tests did not measure the section that the budget is about.
BudgetResult assess_budget(const Budget& budget, const std::vector<Section>& sections);

/// The points of a task whose tests all pass.
int score_for(const Task& task, const std::vector<BudgetResult>& budgets);

/// For example "sectors per request: 32, but at most 4.5 is allowed".
std::string describe(const BudgetResult& budget);

}  // namespace gpulab::tool
