// The wrong variants of a lab's solution that mistakes.toml lists.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "grading/lab.hpp"
#include "grading/results.hpp"

namespace gpulab::tool {

struct Mistake {
  std::string name;
  std::string task;
  Source source;
  std::string verdict;      ///< A kind of failure, or "budget".
  std::string budget = {};  ///< The budget that it must miss.
  std::string line = {};    ///< Text on one of the lines that the feedback must name.
};

/// Reads mistakes.toml in a lab's solution folder and makes each variant. Throws an Error with
/// the line and cause if anything is wrong.
std::vector<Mistake> load_mistakes(const Lab& lab, const fs::path& solution_folder);

/// Says how a result differs from what the mistake must get, if it does.
std::optional<std::string> mismatch(const Mistake& mistake, const TaskResult& result);

/// A result in a few words.
std::string summarise(const TaskResult& result);

}  // namespace gpulab::tool
