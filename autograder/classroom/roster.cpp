#include "classroom/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <regex>

#include "classroom/names.hpp"
#include "grading/error.hpp"
#include "grading/text.hpp"

namespace gpulab::classroom {
using namespace grading;
namespace {

/// Moodle translates its titles, so its worksheet is also known by the ids below them.
const std::regex participant_pattern(R"(\D+(\d+))");

const Cells plain_keys = {"ID",       "Student ID", "Student", "ID number",
                          "Username", "Login",      "Email",   "Email address"};

/// Without the marks that keep a spreadsheet from taking an id for a number.
std::string unmarked_id(std::string id) {
  if (id.starts_with("=\"") && id.ends_with('"')) id = id.substr(2, id.size() - 3);
  if (id.starts_with('#') || id.starts_with('\'')) id.erase(0, 1);
  return id;
}

std::string bare_id(const std::string& text) { return unmarked_id(folded_name(text)); }

/// What is left of an id that a spreadsheet did take for a number: 1234 for 01234 or 1,234.00.
std::string as_number(const std::string& id) {
  static const std::regex number(R"(0*(\d+|\d{1,3}([,. ']\d{3})+)([.,]00?)?)");
  std::smatch part;
  if (!std::regex_match(id, part, number)) return id;
  std::string digits = part[1];
  std::erase_if(digits, [](char c) { return c < '0' || c > '9'; });
  return digits;
}

std::size_t key_column_of(const Sheet& sheet, Platform platform) {
  const std::map<Platform, Cells> keys = {{Platform::folders, plain_keys},
                                          {Platform::canvas, {"ID"}},
                                          {Platform::moodle, {"Identifier"}},
                                          {Platform::blackboard, {"Username"}},
                                          {Platform::brightspace, {"OrgDefinedId", "Username"}}};
  for (const std::string& title : keys.at(platform)) {
    if (const auto found = sheet.column(title)) return *found;
  }
  return 0;
}

}  // namespace

bool same_id(const std::string& a, const std::string& b) { return bare_id(a) == bare_id(b); }

bool same_number(const std::string& a, const std::string& b) {
  return as_number(bare_id(a)) == as_number(bare_id(b));
}

std::string label_of(const Student& student) {
  return student.name.empty() || student.name == student.id
             ? student.id
             : fmt::format("{} ({})", student.name, student.id);
}

bool is_grade_title(Platform platform, const std::string& title) {
  static const std::regex canvas(R"(.*\(\d+\))");
  static const std::regex blackboard(R"(.*\| ?\d+)");
  static const std::regex brightspace(R"(.* points grade( ?<.*)?)");
  return std::regex_match(folded_name(title), platform == Platform::canvas       ? canvas
                                              : platform == Platform::blackboard ? blackboard
                                                                                 : brightspace);
}

std::optional<Platform> platform_of(const Cells& header) {
  const auto has = [&](const char* title) { return has_title(header, title); };
  const auto has_item = [&](Platform platform) {
    return std::any_of(header.begin(), header.end(),
                       [&](auto& title) { return is_grade_title(platform, title); });
  };
  if (has("ID") && (has("Student") || has("LastName")) && has("Section")) return Platform::canvas;
  if (has("Identifier") && has("Grade")) return Platform::moodle;
  if ((has("OrgDefinedId") || has("Username")) && has_item(Platform::brightspace)) {
    return Platform::brightspace;
  }
  if (has("Username") && has_item(Platform::blackboard)) return Platform::blackboard;
  return std::nullopt;
}

Roster::Roster(Sheet sheet, Platform platform)
    : sheet_(std::move(sheet)), platform_(platform), id_columns_{key_column_of(sheet_, platform)} {
  for (const char* title : {"SIS User ID", "SIS Login ID", "Username", "Login", "Student ID",
                            "ID number", "Email", "Email address"}) {
    if (const auto found = sheet_.column(title)) id_columns_.push_back(*found);
  }
  for (std::size_t row = 0; row < sheet_.rows.size(); ++row) {
    const std::string& key = sheet_.id_in(sheet_.rows[row], id_columns_[0]);
    if (platform == Platform::moodle && !key.empty() &&
        !std::regex_match(bare_id(key), participant_pattern)) {
      sheet_.reject(sheet_.rows[row],
                    fmt::format("`{}` is not a Moodle identifier such as `Participant 123`", key));
    }
    Listed listed{row, {}, {}, names_in(row)};
    for (const std::size_t column : id_columns_) {
      listed.ids.push_back(folded_name(id_in(row, column)));
      listed.numbers.push_back(as_number(listed.ids.back()));
    }
    if (!join(listed.ids, "").empty()) listed_.push_back(listed);
  }
}

Roster Roster::read(const std::filesystem::path& file) {
  const auto is_header = [](const Cells& row) {
    return platform_of(row) || std::any_of(plain_keys.begin(), plain_keys.end(),
                                           [&](auto& title) { return has_title(row, title); });
  };
  const Sheet sheet =
      read_sheet(file, is_header, "a column `student`, or the columns of a platform's gradebook");
  // A worksheet's participant ids hold for its own assignment alone.
  const Platform platform = platform_of(sheet.header).value_or(Platform::folders);
  Roster roster(sheet, platform == Platform::moodle ? Platform::folders : platform);
  const Rows students = roster.students();
  if (students.empty()) throw Error(sheet.file + " lists no student");
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    if (!std::binary_search(students.begin(), students.end(), row)) {
      if (roster.platform_ == Platform::folders) sheet.reject(sheet.rows[row], "it has no id");
      continue;
    }
    const std::string id = roster.person(row).student.id;
    const Rows same = roster.rows_with_key(id);
    if (!same.empty() && same.front() != row) {
      sheet.reject(sheet.rows[row],
                   fmt::format("`{}` is in row {} too", id, sheet.rows[same.front()].number));
    }
  }
  return roster;
}

bool Roster::key_is_internal() const {
  return platform_ == Platform::canvas || platform_ == Platform::moodle;
}

std::string Roster::cell(std::size_t row, const char* title) const {
  const std::optional<std::size_t> column = sheet_.column(title);
  return column && *column != id_columns_[0] ? clean_name(sheet_.rows[row].cells[*column]) : "";
}

std::string Roster::id_in(std::size_t row, std::size_t column) const {
  const std::string id = unmarked_id(clean_name(sheet_.rows[row].cells[column]));
  std::smatch part;
  const bool is_participant = platform_ == Platform::moodle && column == id_columns_[0] &&
                              std::regex_match(id, part, participant_pattern);
  return is_participant ? part.str(1) : id;
}

/// The ways in which an export may name the row's student.
std::vector<std::string> Roster::names_in(std::size_t row) const {
  const std::optional<std::size_t> column = sheet_.column("Username");
  const std::string user = column ? bare_id(sheet_.rows[row].cells[*column]) : "";
  const std::string first = bare_id(cell(row, "First Name"));
  const std::string last = bare_id(cell(row, "Last Name"));
  std::vector<std::string> names = {user, folded_name(person(row).student.name)};
  for (const std::string& name : {first + " " + last, last + " " + first, last + ", " + first}) {
    names.insert(names.end(), {name, user + " " + name, user + " - " + name});
  }
  return names;
}

Rows Roster::students() const {
  Rows rows;
  for (const Listed& listed : listed_) rows.push_back(listed.row);
  return rows;
}

Person Roster::person(std::size_t row) const {
  Person person;
  Student& student = person.student;
  for (std::size_t i = 0; i < id_columns_.size(); ++i) {
    const std::string id = id_in(row, id_columns_[i]);
    if (student.id.empty()) student.id = id;
    if (!id.empty() && (i > 0 || !key_is_internal())) person.ids.push_back(id);
  }
  for (const char* title : {"Student", "Full name", "Name"}) {
    if (student.name.empty()) student.name = cell(row, title);
  }
  if (student.name.empty()) {
    student.name = trim(cell(row, "First Name") + " " + cell(row, "Last Name"));
  }
  return person;
}

/// Looks in a range of the id columns. An exact id goes before one that has lost its zeros.
Rows Roster::rows_with_id(const std::string& id, std::size_t first_column,
                          std::size_t end_column) const {
  const auto rows_with = [&](std::vector<std::string> Listed::*list, const std::string& wanted) {
    Rows rows;
    for (const Listed& listed : listed_) {
      const std::string* ids = (listed.*list).data();
      if (std::count(ids + first_column, ids + end_column, wanted) > 0) rows.push_back(listed.row);
    }
    return rows;
  };
  if (id.empty()) return {};
  const Rows exact = rows_with(&Listed::ids, id);
  return exact.empty() ? rows_with(&Listed::numbers, as_number(id)) : exact;
}

Rows Roster::rows_with_key(const std::string& id) const { return rows_with_id(bare_id(id), 0, 1); }

Rows Roster::rows_named(const std::string& name) const {
  const std::string folded = folded_name(name);
  Rows rows;
  for (const Listed& listed : listed_) {
    if (!folded.empty() && contains(listed.names, folded)) rows.push_back(listed.row);
  }
  return rows;
}

Rows Roster::rows_for(const Student& student, Platform source) const {
  // A platform's own numbers mean nothing in another column, or on another platform. Brightspace's
  // are in no column at all.
  const std::string id = bare_id(student.id);
  const bool is_internal =
      as_number(id).find_first_not_of("0123456789") == std::string::npos &&
      (source == Platform::canvas || source == Platform::moodle || source == Platform::brightspace);
  if (!is_internal) {
    const bool skips_key = key_is_internal() && source != platform_ && source != Platform::folders;
    return rows_with_id(id, skips_key ? 1 : 0, id_columns_.size());
  }
  if (platform_ == Platform::folders) {
    // A plain list may go by those numbers, but Moodle's change with each assignment.
    const Rows numbered = rows_with_id(id, 0, 1);
    const Rows named = source == Platform::canvas ? Rows() : rows_named(student.name);
    if (source == Platform::canvas || numbered.size() != 1)
      return numbered.empty() ? named : numbered;
    const bool agrees = person(numbered[0]).student.name.empty() ||
                        std::count(named.begin(), named.end(), numbered[0]) > 0;
    return agrees ? numbered : named;
  }
  if (source != platform_) return {};
  return source == Platform::brightspace ? rows_named(student.name) : rows_with_id(id, 0, 1);
}

Rows Roster::rows_for(const Person& person) const {
  for (const std::string& id : person.ids) {
    Rows rows = rows_with_id(bare_id(id), key_is_internal() ? 1 : 0, id_columns_.size());
    if (!rows.empty()) return rows;
  }
  return {};
}

Rows Roster::team_rows(const Student& team, Platform source) const {
  const std::optional<std::size_t> column = sheet_.column("Group");
  Rows rows;
  if (source != Platform::moodle || !column || team.name.empty()) return rows;
  for (const Listed& listed : listed_) {
    if (same_title(sheet_.rows[listed.row].cells[*column], team.name)) rows.push_back(listed.row);
  }
  return rows;
}

Rows Roster::owners(const Student& student, Platform source) const {
  Rows rows = team_rows(student, source);
  if (!rows.empty()) return rows;
  rows = rows_for(student, source);
  return rows.size() == 1 ? rows : Rows();
}

}  // namespace gpulab::classroom
