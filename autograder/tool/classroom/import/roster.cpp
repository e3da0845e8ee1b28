#include "classroom/import/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/import/names.hpp"

namespace gpulab::classroom {
using namespace tool;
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

const Rows& rows_under(const std::map<std::string, Rows>& index, const std::string& key) {
  static const Rows none;
  const auto found = index.find(key);
  return found == index.end() ? none : found->second;
}

std::string group_key(const std::string& name) { return join(words_in_file_name(name), ""); }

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

std::string bare_id(const std::string& id) { return unmarked_id(folded_name(id)); }

std::string id_as_number(const std::string& id) {
  static const std::regex number(R"(0*(\d+|\d{1,3}([,. ']\d{3})+)([.,]00?)?)");
  std::string text = bare_id(id);
  std::smatch part;
  if (!std::regex_match(text, part, number)) return text;
  text = part.str(1);
  std::erase_if(text, [](char c) { return c < '0' || c > '9'; });
  return text;
}

std::string label_of(const Student& student) {
  const std::string& name = student.shown_name();
  return name.empty() || name == student.id || name == anonymous_name
             ? student.id
             : fmt::format("{} ({})", name, student.id);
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
    return std::ranges::any_of(header,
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

Roster::Roster(Sheet sheet, Platform platform, std::optional<std::size_t> group_column)
    : sheet_(std::move(sheet)), platform_(platform), id_columns_{key_column_of(sheet_, platform)} {
  for (const char* title : {"SIS User ID", "SIS Login ID", "Username", "Login", "Student ID",
                            "ID number", "Email", "Email address"}) {
    if (const auto found = sheet_.column(title)) id_columns_.push_back(*found);
  }
  ids_.resize(id_columns_.size());
  numbers_.resize(id_columns_.size());
  for (std::size_t row = 0; row < sheet_.rows.size(); ++row) {
    const std::string& key = sheet_.id_in(sheet_.rows[row], id_columns_[0]);
    if (platform == Platform::moodle && !key.empty() &&
        !std::regex_match(bare_id(key), participant_pattern)) {
      sheet_.reject(sheet_.rows[row],
                    fmt::format("`{}` is not a Moodle identifier such as `Participant 123`", key));
    }
    if (people_.emplace_back(read_person(row)).student.id.empty()) continue;
    students_.push_back(row);
    for (std::size_t i = 0; i < id_columns_.size(); ++i) {
      const std::string id = id_in(row, id_columns_[i]);
      ids_[i][folded_name(id)].push_back(row);
      numbers_[i][id_as_number(id)].push_back(row);
    }
    for (const std::string& name : names_in(row)) {
      Rows& rows = names_[name];
      if (rows.empty() || rows.back() != row) rows.push_back(row);
    }
  }
  if (!group_column) group_column = sheet_.column("Group");
  if (group_column) index_groups(*group_column);
}

/// Groups whose names differ only in what Moodle strips cannot be told apart, and get no rows.
void Roster::index_groups(std::size_t column) {
  const auto group_in = [&](std::size_t row) { return sheet_.rows[row].cells[column]; };
  for (const std::size_t row : students_) groups_[group_key(group_in(row))].push_back(row);
  for (auto& group : groups_) {
    Rows& rows = group.second;
    const auto differs = [&](std::size_t row) { return group_in(row) != group_in(rows[0]); };
    if (group.first.empty() || std::ranges::any_of(rows, differs)) rows.clear();
  }
}

Roster Roster::read(const fs::path& file) {
  const auto is_header = [](const Cells& row) {
    return platform_of(row) ||
           std::ranges::any_of(plain_keys, [&](auto& title) { return has_title(row, title); });
  };
  const Sheet sheet =
      read_sheet(file, is_header, "a column `student`, or the columns of a platform's gradebook");
  // A worksheet's participant ids hold for its own assignment alone.
  const Platform platform = platform_of(sheet.header).value_or(Platform::folders);
  if (platform == Platform::folders) sheet.require_separate_rows();
  Roster roster(sheet, platform == Platform::moodle ? Platform::folders : platform);
  const Rows& students = roster.students();
  if (students.empty()) throw Error(sheet.file + " lists no student");
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    if (!std::ranges::binary_search(students, row)) {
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

Student Roster::as_student(std::size_t row) const {
  const auto& [student, ids] = person(row);
  const auto is_word = [](const std::string& id) {
    return id.find_first_not_of("0123456789") != id.npos;
  };
  const auto word = std::ranges::find_if(ids, is_word);
  return {
      platform_ == Platform::moodle && !groups_.empty() && word != ids.end() ? *word : student.id,
      student.name};
}

bool Roster::is_test_student(std::size_t row) const {
  // Its name is translated, but its login is a digest everywhere.
  static const std::regex digest("[0-9a-f]{40}");
  if (platform_ != Platform::canvas || !cell(row, "SIS User ID").empty()) return false;
  return std::regex_match(cell(row, "SIS Login ID"), digest) ||
         contains({"student, test", "test student"}, folded_name(person(row).student.name));
}

/// Whether a name in a Moodle export has any word of the row's, which may be "Participant 7".
bool Roster::could_be_called(std::size_t row, const std::string& name) const {
  const Cells& cells = sheet_.rows[row].cells;
  const bool is_translated = !sheet_.column("Identifier");
  const std::string listed = is_translated ? cells.at(1) : person(row).student.name;
  if (name.empty() || (listed.empty() && groups_.empty())) return true;
  std::string title = cells[id_columns_[0]];
  title.erase(title.find_last_not_of("0123456789") + 1);
  const std::vector<std::string> words = words_in_file_name(listed + " " + title);
  return std::ranges::any_of(words_in_file_name(name),
                             [&](const std::string& word) { return contains(words, word); });
}

Person Roster::read_person(std::size_t row) const {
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
  const auto rows_with = [&](const std::vector<Index>& indexes, const std::string& wanted) {
    std::set<std::size_t> rows;
    for (std::size_t i = first_column; i < end_column; ++i) {
      const Rows& more = rows_under(indexes[i], wanted);
      rows.insert(more.begin(), more.end());
    }
    return Rows(rows.begin(), rows.end());
  };
  if (id.empty()) return {};
  const Rows exact = rows_with(ids_, id);
  return exact.empty() ? rows_with(numbers_, id_as_number(id)) : exact;
}

Rows Roster::rows_with_key(const std::string& id) const { return rows_with_id(bare_id(id), 0, 1); }

Rows Roster::rows_named(const std::string& name) const {
  const std::string folded = folded_name(name);
  return folded.empty() ? Rows() : rows_under(names_, folded);
}

Rows Roster::rows_for(const Student& student, Platform source) const {
  if (student.name == anonymous_name) return {};
  // A platform's own numbers mean nothing in another column, or on another platform. Brightspace's
  // are in no column at all.
  const std::string id = bare_id(student.id);
  const bool is_internal =
      id_as_number(id).find_first_not_of("0123456789") == std::string::npos &&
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
    const bool agrees =
        person(numbered[0]).student.name.empty() || std::ranges::count(named, numbered[0]) > 0;
    return agrees ? numbered : named;
  }
  if (source != platform_) return {};
  if (source == Platform::brightspace) return rows_named(student.name);
  Rows rows = rows_with_id(id, 0, 1);
  // Nothing but the name tells a Moodle group's number from a participant's.
  if (source == Platform::moodle) {
    std::erase_if(rows, [&](std::size_t row) { return !could_be_called(row, student.name); });
  }
  return rows;
}

Rows Roster::rows_for(const Person& person) const {
  for (const std::string& id : person.ids) {
    Rows rows = rows_with_id(bare_id(id), key_is_internal() ? 1 : 0, id_columns_.size());
    if (!rows.empty()) return rows;
  }
  return {};
}

Rows Roster::team_rows(const Student& team, Platform source) const {
  return source == Platform::moodle ? rows_under(groups_, group_key(team.name)) : Rows();
}

bool Roster::is_team(const Student& student, Platform source) const {
  if (source != Platform::moodle || platform_ != source) return false;
  return !team_rows(student, source).empty() ||
         (sheet_.column("Group") && !student.name.empty() && rows_for(student, source).empty());
}

Rows Roster::owners(const Student& student, Platform source) const {
  Rows rows = team_rows(student, source);
  if (!rows.empty()) return rows;
  rows = rows_for(student, source);
  return rows.size() == 1 ? rows : Rows();
}

}  // namespace gpulab::classroom
