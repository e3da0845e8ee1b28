// Who is in a class: a platform's gradebook or worksheet, or a plain list.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "classroom/platforms.hpp"
#include "classroom/sheet.hpp"

namespace gpulab::classroom {

/// A row of a roster.
struct Person {
  Student student;                    ///< The id is the roster's own.
  std::vector<std::string> ids = {};  ///< Those that mean the same elsewhere: logins, emails.
};

/// Positions in a sheet's rows.
using Rows = std::vector<std::size_t>;

/// Whether two ids are one, whatever their case or a spreadsheet's marks on them.
bool same_id(const std::string& a, const std::string& b);

/// Likewise, after a spreadsheet has taken one for a number: 1234 for 01234.
bool same_number(const std::string& a, const std::string& b);

std::string label_of(const Student& student);  ///< "Name (id)"

/// The platform whose gradebook or worksheet has this header.
std::optional<Platform> platform_of(const Cells& header);

/// Whether a column of that platform's gradebook holds an assignment's grades.
bool is_grade_title(Platform platform, const std::string& title);

class Roster {
 public:
  /// The platform of a plain list is `folders`.
  Roster(Sheet sheet, Platform platform);

  /// Throws an Error if the file is neither kind of list, or has a student twice.
  static Roster read(const std::filesystem::path& file);

  const Sheet& sheet() const { return sheet_; }
  Platform platform() const { return platform_; }
  const std::vector<std::size_t>& id_columns() const { return id_columns_; }

  Rows students() const;
  Person person(std::size_t row) const;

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

  /// The rows that work from an export belongs to: a team's, one, or none if that is in doubt.
  Rows owners(const Student& student, Platform source) const;

 private:
  struct Listed {
    std::size_t row;
    std::vector<std::string> ids;  ///< For each of the id columns, ready to compare.
    std::vector<std::string> numbers;
    std::vector<std::string> names;
  };

  std::string cell(std::size_t row, const char* title) const;
  std::string id_in(std::size_t row, std::size_t column) const;
  std::vector<std::string> names_in(std::size_t row) const;
  Rows rows_with_id(const std::string& id, std::size_t first_column, std::size_t end_column) const;
  bool key_is_internal() const;

  Sheet sheet_;
  Platform platform_;
  std::vector<std::size_t> id_columns_;  ///< The roster's own comes first.
  std::vector<Listed> listed_;
};

}  // namespace gpulab::classroom
