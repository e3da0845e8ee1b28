#include "classroom/marks/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/import/names.hpp"
#include "classroom/marks/calendar.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

constexpr const char* anonymous_advice = ": download the work again once Canvas shows the names";

Roster read_gradebook(const fs::path& file, const std::string& column) {
  const auto is_header = [&](const Cells& row) {
    return platform_of(row) || (!column.empty() && row.size() > 2 && has_title(row, column));
  };
  const Sheet sheet = read_sheet(
      file, is_header,
      "the columns of a Canvas, Blackboard or Brightspace gradebook, or of a Moodle "
      "worksheet. For Moodle in another language, name the grades' column with --column.");
  if (const std::optional<Platform> platform = platform_of(sheet.header)) return {sheet, *platform};
  // In any language, a team's name stands just before the grade.
  const std::size_t grade = *sheet.column(column);
  return {sheet, Platform::moodle, grade > 2 ? std::optional(grade - 1) : std::nullopt};
}

}  // namespace

Gradebook::Gradebook(const fs::path& file, const std::string& column)
    : roster_(read_gradebook(file, column)) {
  find_grade_column(column);
  find_maximum();
  if (platform() == Platform::moodle) find_modified_column();
}

/// The columns after it hold feedback. They are left out, so that an import cannot alter any.
void Gradebook::find_modified_column() {
  static const std::regex time(R"(-|.{0,60}\d\d?[:.]\d\d.{0,9})");
  const auto holds_times = [&](std::size_t column) {
    return std::ranges::all_of(roster_.students(), [&](std::size_t row) {
      return std::regex_match(sheet().rows[row].cells[column], time);
    });
  };
  modified_column_ = sheet().column("Last modified (grade)");
  if (!sheet().column("Identifier")) {
    for (std::size_t i = grade_column_ + 2; i < sheet().header.size(); ++i) {
      if (holds_times(i)) modified_column_ = i;
    }
  }
  const bool is_in_order = modified_column_ > grade_column_ && roster_.id_columns()[0] == 0;
  std::erase_if(kept_columns_, [&](std::size_t i) {
    return (is_in_order && i > *modified_column_) ||
           same_title(sheet().header[i], "Feedback comments");
  });
}

void Gradebook::find_grade_column(const std::string& wanted) {
  const Cells& header = sheet().header;
  const std::vector<std::size_t>& id_columns = roster_.id_columns();
  std::vector<std::size_t> items;
  std::vector<std::size_t> chosen;
  Cells titles;
  for (std::size_t i = 0; i < header.size(); ++i) {
    const bool is_item = platform() == Platform::moodle
                             ? same_title(header[i], wanted.empty() ? "Grade" : wanted)
                             : is_grade_title(platform(), header[i]);
    if (!is_item) continue;
    items.push_back(i);
    titles.push_back("`" + header[i] + "`");
    if (contains(folded_name(header[i]), folded_name(wanted))) chosen.push_back(i);
  }
  // "Lab 1" is neither "Lab 10" nor "Prelab 1".
  const auto is_inside_word = [&](std::size_t i) {
    const std::string title = " " + folded_name(header[i]), part = folded_name(wanted);
    const std::size_t at = title.find(part, 1);
    const auto is = [](int (*kind)(int), char c) {
      return kind(static_cast<unsigned char>(c)) != 0;
    };
    return !part.empty() && (is(std::isdigit, title[at + part.size()]) ||
                             (is(std::isalpha, title[at - 1]) && is(std::isalpha, part[0])) ||
                             (is(std::isdigit, title[at - 1]) && is(std::isdigit, part[0])));
  };
  std::erase_if(chosen, is_inside_word);
  if (items.empty())
    throw Error(fmt::format("{} has no column for this lab's grades", sheet().file));
  if (chosen.size() != 1) {
    throw Error(fmt::format("{}: say with --column which one of these is this lab's: {}",
                            sheet().file, join(titles)));
  }
  grade_column_ = chosen.front();

  // Other assignments are left out, lest an old download undo grades that were entered since.
  for (std::size_t i = 0; i < header.size(); ++i) {
    const bool identifies = i < items.front() || same_title(header[i], "End-of-Line Indicator") ||
                            std::ranges::count(id_columns, i) > 0 ||
                            has_title({"Student", "Section", "Last Name", "First Name"}, header[i]);
    const bool kept = platform() == Platform::moodle || i == grade_column_ || identifies;
    if (kept && !header[i].empty()) kept_columns_.push_back(i);
  }
  if (platform() != Platform::canvas) return;
  // Canvas knows its own columns by their order.
  const Cells order = {"Student",      "LastName",       "FirstName",    "ID",     "SIS User ID",
                       "SIS Login ID", "Integration ID", "Root Account", "Section"};
  std::ranges::stable_sort(kept_columns_, {}, [&](std::size_t i) {
    return std::ranges::find_if(order, [&](auto& title) { return same_title(title, header[i]); });
  });
}

void Gradebook::find_maximum() {
  static const std::regex in_title(R"((?:total ?pts|max ?points):? ?(?:up to )?([\d.,]+))");
  static const std::regex number(R"((\d+)(?:[.,](\d\d?|00000))?)");
  const std::string title = folded_name(sheet().header[grade_column_]);
  std::smatch part;
  std::string text = std::regex_search(title, part, in_title) ? part.str(1) : "";
  const std::size_t column = sheet().column("Maximum Grade").value_or(grade_column_ + 1);
  for (const SheetRow& row : sheet().rows) {
    if (platform() == Platform::canvas && has_title(row.cells, "Points Possible")) {
      text = row.cells[grade_column_];
    } else if (platform() == Platform::moodle && text.empty() && column < row.cells.size()) {
      text = row.cells[column];
    }
  }
  if (text.empty() && platform() == Platform::canvas) {
    // Scores would go in unscaled, if the row that holds the maximum has lost its label.
    const Rows& students = roster_.students();
    for (std::size_t i = 0; !students.empty() && i < students.front(); ++i) {
      const SheetRow& row = sheet().rows[i];
      if (!std::regex_match(row.cells[grade_column_], number)) continue;
      sheet().reject(row,
                     "it has points but no student. Its first cell should be Points Possible.");
    }
  }
  text = folded_name(text);
  if (text.empty()) return;
  if (!std::regex_match(text, part, number)) {
    throw Error(
        fmt::format("{}: the most points for `{}` are given as `{}`. Write them as in 100 or 12.5.",
                    sheet().file, sheet().header[grade_column_], text));
  }
  const double maximum = std::stod(part.str(1) + "." + part.str(2));
  if (maximum > 0) maximum_ = maximum;
}

std::string Gradebook::line_for(const Cells& cells) const {
  Cells kept;
  for (const std::size_t column : kept_columns_) kept.push_back(cells[column]);
  return csv_line(kept);
}

Import Gradebook::fill(const std::vector<Grade>& grades, Platform source) const {
  std::vector<Rows> rows;
  for (const Grade& grade : grades) rows.push_back(roster_.owners(grade.student, source));
  Import result = fill_rows(grades, rows);
  for (std::size_t i = 0, listed = 0; i < grades.size(); ++i) {
    if (!rows[i].empty()) continue;
    const Student& student = grades[i].student;
    result.unmatched[listed] += student.name == anonymous_name ? anonymous_advice
                                : roster_.is_team(student, source)
                                    ? ": the worksheet does not have exactly one group of that name"
                                : !roster_.rows_for(student, source).empty() ? ": several rows fit"
                                                                             : "";
    ++listed;
  }
  return result;
}

void Gradebook::fill_row(Cells& cells, const Grade& grade, double score, Import& result) const {
  if (platform() == Platform::moodle) {
    const std::string facts = label_of(grade.student) + ": " + points_text(score);
    if (maximum_ && rounded(score) > *maximum_) result.capped.push_back(facts);
    score = std::min(score, maximum_.value_or(score));
    const std::optional<std::size_t> open = sheet().column("Grade can be changed");
    if (open && same_title(cells[*open], "No")) result.locked.push_back(facts);
    // Moodle skips a row whose grade has changed since this time, as by our own earlier import.
    if (grade.rescored && modified_column_) {
      const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
      cells[*modified_column_] = time_text(now, "UTC");
    }
  }
  cells[grade_column_] = points_text(score);
}

Import Gradebook::fill_rows(const std::vector<Grade>& grades, const std::vector<Rows>& rows) const {
  Import result{line_for(sheet().header)};
  const Rows& students = roster_.students();
  std::map<std::size_t, std::vector<const Grade*>> claims;
  for (std::size_t i = 0; i < grades.size(); ++i) {
    for (const std::size_t row : rows[i]) claims[row].push_back(&grades[i]);
    if (rows[i].empty()) result.unmatched.push_back(label_of(grades[i].student));
  }
  const double most = grades.front().max_score;
  const double scale = maximum_.value_or(most) / most;
  result.remarks.push_back(fmt::format("import.csv fills in the column `{}`.", grade_title()));
  if (!maximum_) {
    result.remarks.push_back(fmt::format(
        "The gradebook states no maximum, so scores are out of {}.", points_text(most)));
  } else if (std::abs(scale - 1) > 1e-9) {
    result.remarks.push_back(fmt::format("Scores are scaled from {} to the gradebook's {} points.",
                                         points_text(most), points_text(*maximum_)));
  }
  for (std::size_t i = 0; i < sheet().rows.size(); ++i) {
    Cells cells = sheet().rows[i].cells;
    const std::vector<const Grade*>& owners = claims[i];
    std::string& mark = cells[grade_column_];
    if (!std::ranges::binary_search(students, i)) {
      const bool is_maximum = has_title(cells, "Points Possible");
      if (is_maximum && maximum_) mark = points_text(*maximum_);
      if (is_maximum) result.csv += line_for(cells);
      continue;
    }
    const bool excused = has_title({"EX", "Exempt"}, mark);
    if (owners.size() == 1 && excused) {
      result.remarks.push_back(label_of(owners[0]->student) + " is excused, and stays so.");
    } else if (owners.size() == 1 && owners[0]->score()) {
      fill_row(cells, *owners[0], *owners[0]->score() * scale, result);
    } else if (owners.size() > 1) {
      for (const Grade* owner : owners) {
        result.unmatched.push_back(label_of(owner->student) +
                                   ": another student's work matches the same row");
      }
    } else if (owners.empty() && !roster_.is_test_student(i)) {
      result.absent.push_back(label_of(roster_.person(i).student));
    }
    // An empty cell could erase a grade that was entered since the download. Moodle skips it.
    if (!mark.empty() || platform() == Platform::moodle) result.csv += line_for(cells);
  }
  return result;
}

std::optional<Import> fresh_import(const std::vector<Grade>& grades, Platform source,
                                   const std::string& title) {
  const bool is_canvas = source == Platform::canvas;
  if (!is_canvas && source != Platform::blackboard) return std::nullopt;
  Import result{
      is_canvas ? csv_line({"Student", "ID", "Section", title}) +
                      csv_line({"Points Possible", "", "", points_text(grades.front().max_score)})
                : csv_line({"Username", title})};
  for (const Grade& grade : grades) {
    if (!grade.score()) continue;
    // Canvas would read the id 12aBc as user 12.
    const bool is_anonymous = grade.student.name == anonymous_name;
    if (is_canvas &&
        (is_anonymous || grade.student.id.find_first_not_of("0123456789") != std::string::npos)) {
      result.unmatched.push_back(label_of(grade.student) + (is_anonymous ? anonymous_advice : ""));
      continue;
    }
    const std::string score = points_text(*grade.score());
    result.csv += is_canvas ? csv_line({grade.student.name, grade.student.id, "", score})
                            : csv_line({grade.student.id, score});
  }
  result.remarks = {fmt::format(
      "import.csv adds a column `{}`. To fill in one that exists, give --gradebook.", title)};
  return result;
}

bool has_filled_import(const fs::path& folder, const std::string& title) {
  if (!fs::is_regular_file(folder / "import.csv")) return false;
  const std::string text = read_file(folder / "import.csv");
  return !text.starts_with(csv_line({"Student", "ID", "Section", title})) &&
         !text.starts_with(csv_line({"Username", title}));
}

}  // namespace gpulab::classroom
