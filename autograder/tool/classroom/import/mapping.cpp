#include "classroom/import/mapping.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "classroom/import/names.hpp"
#include "classroom/import/sheet.hpp"

namespace gpulab::classroom {

bool MappingRule::covers(const std::string& file) const {
  if (path.ends_with('*') && file.starts_with(path.substr(0, path.size() - 1))) return true;
  return file == path || file.starts_with(path + "/");
}

bool MappingRule::concerns(const std::string& top) const {
  return !top.empty() && (covers(top) || path.starts_with(top.ends_with('/') ? top : top + "/"));
}

std::vector<MappingRule> load_mapping(const fs::path& file, const tool::Lab& lab) {
  const auto is_header = [](const Cells& row) {
    return has_title(row, "path") && (has_title(row, "student") || has_title(row, "task"));
  };
  const Sheet sheet = read_sheet(file, is_header, "the columns `path`, and `student` or `task`");
  sheet.require_separate_rows();
  std::vector<MappingRule> rules;
  for (const SheetRow& row : sheet.rows) {
    const auto cell = [&](const char* title) {
      const std::optional<std::size_t> column = sheet.column(title);
      return column ? clean_name(sheet.id_in(row, *column)) : "";
    };
    MappingRule rule{sheet.origin(row),
                     tool::join(path_parts(cell("path")), "/"),
                     {cell("student"), cell("name")}};
    const std::string task = folded_name(cell("task"));
    for (const tool::Task& known : lab.tasks) {
      if (task == folded_name(known.name) || task == folded_name(known.file_name())) {
        rule.task = known.name;
      }
    }
    for (const tool::Written& known : lab.written) {
      if (rule.task.empty() &&
          (task == folded_name(known.name) || task == folded_name(known.file))) {
        rule.task = known.file;
      }
    }
    rule.ignore = task == "ignore";
    if (rule.path.empty()) sheet.reject(row, "`path` is empty");
    if (task.empty() && rule.student.id.empty()) sheet.reject(row, "give a `student` or a `task`");
    if (!task.empty() && rule.task.empty() && !rule.ignore) {
      sheet.reject(row, fmt::format("there is no task `{}`. {}", task,
                                    tool::suggest(task, lab.task_names())));
    }
    rules.push_back(rule);
  }
  return rules;
}

}  // namespace gpulab::classroom
