#include "classroom/marks/outside_marks.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "classroom/marks/gradebook.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

std::size_t marks_column(const Outside& outside, const Roster& listed) {
  const Sheet& sheet = listed.sheet();
  if (const auto column = sheet.column(outside.column)) return *column;
  try {
    return Gradebook(outside.file, outside.column).grade_column();  // By a part of its title.
  } catch (const Error&) {
    throw Error(fmt::format("{} has no column `{}`. Name the one for {} with `column`: {}",
                            sheet.file, outside.column, outside.name, join(sheet.header)));
  }
}

Rows rows_on(const Roster& roster, const Person& person, Platform source) {
  if (source != Platform::folders && source == roster.platform())
    return roster.rows_with_key(person.student.id);
  const Rows rows = roster.rows_for(person.student, source);
  return rows.empty() ? roster.rows_for(person) : rows;
}

}  // namespace

LabMarks read_outside_marks(const Outside& outside, const Roster& roster,
                            const std::set<std::size_t>& left_out,
                            const std::vector<std::string>& withdrawn) {
  const Roster listed = Roster::read(outside.file);
  const Sheet& sheet = listed.sheet();
  const std::size_t column = marks_column(outside, listed);
  const std::set<std::size_t> gone = rows_left_out(listed, withdrawn);
  LabMarks marks{outside.out_of};
  std::map<std::size_t, int> given_in;
  for (const std::size_t i : listed.students()) {
    const SheetRow& row = sheet.rows[i];
    const std::string& cell = row.cells[column];
    if (cell.empty()) continue;
    const Person& person = listed.person(i);
    const Rows rows = rows_on(roster, person, listed.platform());
    if (rows.size() != 1) {
      if (!gone.contains(i))
        marks.unmatched.push_back(sheet.origin(row) + ": " + label_of(person.student));
      continue;
    }
    if (!given_in.emplace(rows[0], row.number).second) {
      sheet.reject(row, fmt::format("{} is in row {} too", label_of(roster.person(rows[0]).student),
                                    given_in.at(rows[0])));
    }
    if (has_title({"EX", "Exempt", "excused"}, cell)) {
      marks.excused.push_back(rows[0]);
      continue;
    }
    const double points = marks.scores[rows[0]] = rounded(read_mark(sheet, row, cell));
    if (points < 0 || points > outside.out_of) {
      sheet.reject(row, fmt::format("{} takes from 0 to {} points, not {}", outside.name,
                                    points_text(outside.out_of), cell));
    }
  }
  for (const std::size_t row : roster.students()) {
    if (given_in.contains(row) || left_out.contains(row)) continue;
    marks.obstacles.push_back(
        fmt::format("{}: {} has no mark in {}. Enter one, or 0, or EX to excuse them.",
                    outside.name, label_of(roster.person(row).student), sheet.file));
  }
  if (!marks.obstacles.empty()) {
    for (const std::string& row : marks.unmatched)
      marks.obstacles.push_back(row + " is not on the roster.");
  }
  return marks;
}

}  // namespace gpulab::classroom
