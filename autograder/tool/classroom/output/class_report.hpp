// What a run tells the instructor: grades.csv, import.csv, class.html and the terminal's summary.
#pragma once

#include <optional>
#include <vector>

#include "classroom/grade/results_folder.hpp"
#include "classroom/marks/gradebook.hpp"
#include "classroom/marks/score_adjustments.hpp"
#include "classroom/output/pages.hpp"

namespace gpulab::classroom {

/// Empty if there is no score.
std::string score_text(const Grade& grade);

std::string grades_csv(const std::vector<Grade>& grades);

/// Leaves out those without items. With `rest_at`, which names where all are, long ones are cut.
void print_notices(const std::vector<Notice>& notices, const std::string& rest_at);

/// With nothing to import, an earlier run's file is removed, since it would hold old scores.
void write_import(const fs::path& folder, const std::optional<Import>& filled);

/// A line for each student whose score is not the one that `before` published.
std::vector<std::string> score_changes(const ClassState& before, const std::vector<Grade>& grades);

struct ClassOutcome {
  const tool::Lab& lab;
  const ClassState& state;
  const Settled& settled;
  std::vector<std::string> changes, remarks, carried;
  bool lacks_deadline = false;  ///< Though other labs of the course have one.
};

/// Writes the files, prints the summary, and returns the command's exit status.
int report_class(const ClassOutcome& outcome, const std::optional<Gradebook>& gradebook,
                 const ResultsFolder& results);

}  // namespace gpulab::classroom
