// One lab's marks, for each student on a roster.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "classroom/marks/score_adjustments.hpp"

namespace gpulab::classroom {

struct LabMarks {
  double max_score = 0;
  std::map<std::size_t, double> scores = {};  ///< By row, rounded as grades.csv has them.
  Rows excused = {};
  Rows former = {};                         ///< Graded once, but not in the last export.
  std::vector<std::string> obstacles = {};  ///< Why no final marks can be given yet.
  std::vector<std::string> unmatched = {};  ///< Work that has no row.
  std::vector<std::string> outdated = {};   ///< Scores that differ from the lab's own files.
};

/// Settles the lab's results afresh, under the course file and marks.csv as they are now. If
/// `slip_days` is not null, the lab uses them up.
LabMarks read_lab_marks(const TermLab& entry, const Roster& roster,
                        const std::set<std::size_t>& left_out, SlipDays* slip_days = nullptr);

/// Takes off the slip days that a lab's grades use.
void spend_slip_days(SlipDays& slip_days, const TermLab& entry, const ClassState& state,
                     const Settled& settled);

/// The positions in `term.labs` of those that use slip days, in the order in which they do.
std::vector<std::size_t> slip_day_order(const Term& term);

/// Those who get no final mark: the withdrawn, and Canvas's test student.
std::set<std::size_t> rows_left_out(const Roster& roster,
                                    const std::vector<std::string>& withdrawn);

}  // namespace gpulab::classroom
