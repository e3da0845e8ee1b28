// Who is in a class: a platform's gradebook or worksheet, or a plain list.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "classroom/import/platforms.hpp"
#include "classroom/import/sheet.hpp"

namespace gpulab::classroom {

/// A row of a roster.
struct Person {
  Student student;                    ///< The id is the roster's own.
  std::vector<std::string> ids = {};  ///< Those that mean the same elsewhere: logins, emails.
};

/// Positions in a sheet's rows.
using Rows = std::vector<std::size_t>;

/// For comparing: an id without its case, or the marks that keep it text in a spreadsheet.
std::string bare_id(const std::string& id);

/// Likewise, after a spreadsheet has taken it for a number: 1234 for 01234 or 1,234.00.
std::string id_as_number(const std::string& id);

std::string label_of(const Student& student);  ///< "Name (id)"

/// The platform whose gradebook or worksheet has this header.
std::optional<Platform> platform_of(const Cells& header);

/// Whether a column of that platform's gradebook holds an assignment's grades.
bool is_grade_title(Platform platform, const std::string& title);

class Roster {
 public:
  /// The platform of a plain list is `folders`. A Moodle worksheet in another language needs to be
  /// told which column would hold the groups.
  Roster(Sheet sheet, Platform platform, std::optional<std::size_t> group_column = {});

  /// Throws an Error if the file is neither kind of list, or has a student twice.
  static Roster read(const fs::path& file);

  const Sheet& sheet() const { return sheet_; }
  Platform platform() const { return platform_; }
  const std::vector<std::size_t>& id_columns() const { return id_columns_; }

  const Rows& students() const { return students_; }
  const Person& person(std::size_t row) const { return people_.at(row); }

  /// Under the id that a student gets who is in no export. Beside Moodle's teams, whose numbers are
  /// of another kind, that is an email or a login.
  Student as_student(std::size_t row) const;

  /// Whether the row is the one that Canvas adds for a teacher's "Student View".
  bool is_test_student(std::size_t row) const;

  /// The rows that fit an id from an export of `source`.
  Rows rows_for(const Student& student, Platform source) const;

  /// The rows that fit an id of any kind, as someone typed it.
  Rows rows_for(const std::string& id) const { return rows_for({id}, Platform::folders); }

  /// The rows that fit a person from another roster.
  Rows rows_for(const Person& person) const;

  Rows rows_with_key(const std::string& id) const;  ///< Among the roster's own ids alone.
  Rows rows_named(const std::string& name) const;

  /// Moodle names a team's folder after its group, whose number could be any participant's too.
  Rows team_rows(const Student& team, Platform source) const;

  /// Whether an id from a Moodle export is a group's, be that a known one or not.
  bool is_team(const Student& student, Platform source) const;

  /// The rows that work from an export belongs to: a team's, one, or none if that is in doubt.
  Rows owners(const Student& student, Platform source) const;

 private:
  using Index = std::map<std::string, Rows>;

  std::string cell(std::size_t row, const char* title) const;
  std::string id_in(std::size_t row, std::size_t column) const;
  Person read_person(std::size_t row) const;
  std::vector<std::string> names_in(std::size_t row) const;
  void index_groups(std::size_t column);
  bool could_be_called(std::size_t row, const std::string& name) const;
  Rows rows_with_id(const std::string& id, std::size_t first_column, std::size_t end_column) const;
  bool key_is_internal() const;

  Sheet sheet_;
  Platform platform_;
  std::vector<std::size_t> id_columns_;  ///< The roster's own comes first.
  std::vector<Person> people_;           ///< For each row.
  Rows students_;
  std::vector<Index> ids_, numbers_;  ///< For each of the id columns.
  Index names_, groups_;
};

}  // namespace gpulab::classroom
