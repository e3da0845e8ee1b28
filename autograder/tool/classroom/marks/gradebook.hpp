// Fills in the gradebook or worksheet that an instructor downloaded from a platform.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/grade/grade.hpp"
#include "classroom/import/roster.hpp"

namespace gpulab::classroom {

struct Import {
  std::string csv;
  std::vector<std::string> unmatched = {};  ///< Students who have work, but no one row.
  std::vector<std::string> absent = {};     ///< Rows that no work belongs to.
  std::vector<std::string> capped = {};     ///< Scores above the most that Moodle takes.
  std::vector<std::string> locked = {};     ///< Scores that Moodle will not let an import change.
  std::vector<std::string> remarks = {};
};

class Gradebook {
 public:
  /// `column` is the title of the lab's column, or a part of it, and may be empty if there is only
  /// one. Throws an Error if the file is no platform's, or the column is in doubt.
  Gradebook(const fs::path& file, const std::string& column);

  /// `source` is where the students' ids come from. A cell changes only if there is a score for it.
  Import fill(const std::vector<Grade>& grades, Platform source) const;

  /// `rows` has, for each grade, the rows that it goes in.
  Import fill_rows(const std::vector<Grade>& grades, const std::vector<Rows>& rows) const;

  const Roster& roster() const { return roster_; }
  std::size_t grade_column() const { return grade_column_; }
  const std::string& grade_title() const { return sheet().header[grade_column_]; }

 private:
  const Sheet& sheet() const { return roster_.sheet(); }
  Platform platform() const { return roster_.platform(); }
  void find_grade_column(const std::string& wanted);
  void find_maximum();
  void find_modified_column();
  void fill_row(Cells& cells, const Grade& grade, double score, Import& result) const;
  std::string line_for(const Cells& cells) const;

  Roster roster_;
  std::size_t grade_column_ = 0;
  std::optional<std::size_t> modified_column_;  ///< Moodle's `Last modified (grade)`.
  std::vector<std::size_t> kept_columns_;
  std::optional<double> maximum_;
};

/// An import file that adds a new column, for the platforms whose export holds all that it needs.
std::optional<Import> fresh_import(const std::vector<Grade>& grades, Platform source,
                                   const std::string& title);

/// Whether the folder has an import.csv that came from a gradebook, and not from fresh_import().
bool has_filled_import(const fs::path& folder, const std::string& title);

}  // namespace gpulab::classroom
