#include "classroom/import/worksheet.hpp"

#include <regex>

#include "classroom/import/names.hpp"

namespace gpulab::classroom {
namespace {

std::string cell_under(const Sheet& sheet, std::size_t row, const char* title) {
  const std::optional<std::size_t> column = sheet.column(title);
  return !column || sheet.rows[row].cells[*column] == "-" ? "" : sheet.rows[row].cells[*column];
}

}  // namespace

WorksheetEntry Worksheet::entry_for(const Student& student, Platform source) const {
  // "Draft (not submitted) - 2 days late - Extension granted until: Friday, 7 March 2025, 9:00 AM".
  // Translations keep the brackets and the colon.
  static const std::regex draft(R"(^(reopened|[^-]*\(.*?\))( - |$))");
  static const std::regex extension(R"( - [^:]*: ?(.*\d{4}.*)$)");
  const Roster& roster = gradebook_.roster();
  const Sheet& sheet = roster.sheet();
  // Under any title, the status stands before the grade and the group.
  const std::size_t before_grade = roster.is_team(student, source) ? 2 : 1;
  std::optional<std::size_t> status_column = sheet.column("Status");
  if (!status_column && !sheet.column("Identifier") &&
      gradebook_.grade_column() > before_grade + 1) {
    status_column = gradebook_.grade_column() - before_grade;
  }
  WorksheetEntry entry;
  for (const std::size_t row : roster.owners(student, source)) {
    const std::string status =
        status_column ? folded_name(sheet.rows[row].cells[*status_column]) : "";
    std::smatch part;
    // Moodle adds `Due date` when some students have a deadline of their own.
    entry.extensions.insert(std::regex_search(status, part, extension)
                                ? part.str(1)
                                : cell_under(sheet, row, "Due date"));
    entry.draft |= std::regex_search(status, draft);
    if (entry.time.empty()) entry.time = cell_under(sheet, row, "Last modified (submission)");
  }
  return entry;
}

}  // namespace gpulab::classroom
