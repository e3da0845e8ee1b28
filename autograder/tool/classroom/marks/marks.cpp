#include "classroom/marks/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/import/names.hpp"
#include "classroom/import/sheet.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

struct MarkItem {
  std::string name;
  Mark::Kind kind;
  double most;
};

std::vector<MarkItem> items_of(const Lab& lab, const LabPolicy& policy) {
  std::vector<MarkItem> items;
  double most = policy.max_score();
  for (const auto& [task, points] : policy.points) {
    items.push_back({task, Mark::Kind::task, policy.most_for(task)});
  }
  for (const auto& written : lab.written) {
    if (!policy.written.value_or(true)) break;
    items.push_back({written.name, Mark::Kind::written, static_cast<double>(written.points)});
    most += written.points;
  }
  items.insert(items.end(), {{"late", Mark::Kind::late, most},
                             {"extra", Mark::Kind::extra, most},
                             {"questions", Mark::Kind::extra, most},
                             {"total", Mark::Kind::total, most}});
  return items;
}

Sheet read_columns(const fs::path& file, const Cells& titles) {
  const auto is_header = [&](const Cells& row) {
    return std::ranges::all_of(titles,
                               [&](const std::string& title) { return has_title(row, title); });
  };
  Sheet sheet = read_sheet(file, is_header, "the columns `" + join(titles, "`, `") + "`");
  sheet.require_separate_rows();
  return sheet;
}

std::string optional_cell(const Sheet& sheet, const SheetRow& row, const char* title) {
  const std::optional<std::size_t> column = sheet.column(title);
  return column ? row.cells[*column] : "";
}

std::string student_in(const Sheet& sheet, const SheetRow& row) {
  std::string id = clean_name(sheet.id_in(row, *sheet.column("student")));
  if (id.empty()) sheet.reject(row, "`student` is empty");
  return id;
}

}  // namespace

double read_mark(const Sheet& sheet, const SheetRow& row, const std::string& cell) {
  static const std::regex number(R"('?([-+]?(?:\d{1,9}(?:\.\d*|,\d\d?)?|\.\d+)))");
  static const std::regex minus("\u2212");
  const std::string text = std::regex_replace(folded_name(cell), minus, "-");
  std::smatch part;
  if (!std::regex_match(text, part, number)) {
    sheet.reject(row, fmt::format("`{}` is not a number of points, such as 7 or 7.5", cell));
  }
  std::string digits = part[1];
  std::ranges::replace(digits, ',', '.');
  return std::stod(digits);
}

std::vector<Mark> load_marks(const fs::path& file, const Lab& lab, const LabPolicy& policy) {
  if (!fs::exists(file)) return {};
  const Sheet sheet = read_columns(file, {"student", "item", "points", "reason"});
  const std::vector<MarkItem> items = items_of(lab, policy);
  std::vector<Mark> marks;
  for (const SheetRow& row : sheet.rows) {
    const auto cell = [&](const char* title) { return row.cells[*sheet.column(title)]; };
    const auto item_in = [&](const char* title) {
      return std::ranges::find_if(
          items, [&](const MarkItem& each) { return same_title(each.name, cell(title)); });
    };
    const auto item = item_in("item");
    // A row typed without the optional columns has no points, and would be passed over.
    if (item == items.end() && sheet.column("name") && item_in("name") != items.end()) {
      sheet.reject(row, fmt::format("`{}` is under `name`, and belongs under `item`. The columns "
                                    "are {}.",
                                    cell("name"), join(sheet.header, ",")));
    }
    if (cell("points").empty()) continue;
    if (item == items.end()) {
      std::vector<std::string> names;
      for (const MarkItem& each : items) names.push_back(each.name);
      sheet.reject(row, fmt::format("no item `{}` counts in {}. {}", cell("item"), lab.name,
                                    suggest(cell("item"), names)));
    }
    const double points = read_mark(sheet, row, cell("points"));
    const double least = item->kind == Mark::Kind::extra ? -item->most : 0;
    if (points < least || points > item->most) {
      sheet.reject(row, fmt::format("`{}` takes from {} to {} points, not {}", item->name,
                                    points_text(least), points_text(item->most), cell("points")));
    }
    if (cell("reason").empty()) sheet.reject(row, "give a `reason`. The student will read it.");
    marks.push_back({sheet.origin(row), student_in(sheet, row), item->kind, item->name, points,
                     printable(cell("reason")), optional_cell(sheet, row, "name")});
  }
  return marks;
}

std::vector<GivenTime> load_times(const LabPolicy& policy) {
  if (policy.times.empty()) return {};
  const Sheet sheet = read_columns(policy.times, {"student", "time"});
  std::vector<GivenTime> times;
  for (const SheetRow& row : sheet.rows) {
    const std::string& time = row.cells[*sheet.column("time")];
    if (time.empty()) continue;
    try {
      read_time(time, policy.habits);
    } catch (const Error& error) {
      sheet.reject(row, error.what());
    }
    times.push_back(
        {sheet.origin(row), student_in(sheet, row), time, optional_cell(sheet, row, "reason")});
  }
  return times;
}

}  // namespace gpulab::classroom
