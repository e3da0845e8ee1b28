// One lab's marks, for each student on a roster.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "classroom/import/roster.hpp"
#include "classroom/marks/course_file.hpp"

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

/// Settles the lab's results afresh, under the course file and marks.csv as they are now.
LabMarks read_lab_marks(const TermLab& entry, const Roster& roster,
                        const std::set<std::size_t>& left_out);

/// Those who get no final mark: the withdrawn, and Canvas's test student.
std::set<std::size_t> rows_left_out(const Roster& roster,
                                    const std::vector<std::string>& withdrawn);

}  // namespace gpulab::classroom
