// Gradescope's results.json.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "classroom/grade/submission_grader.hpp"

namespace gpulab::classroom::gradescope {

struct TaskReport {
  std::string name;
  double score = 0;
  double max_score = 0;
  bool passed = false;
  std::string output = {};
  bool is_graded = false;
};

struct Report {
  std::vector<std::string> notes = {};
  std::vector<TaskReport> tasks = {};
  std::optional<std::uint32_t> seed = {};
  std::string confinement = {};  ///< For the staff.

  double score() const;

  /// Writes all of it or nothing.
  void save(const fs::path& file) const;
};

/// One task of what was marked, with the feedback that `check` prints.
TaskReport task_report(const GradeResult& marked, std::size_t task, const tool::Course& course,
                       std::uint32_t seed);

}  // namespace gpulab::classroom::gradescope
