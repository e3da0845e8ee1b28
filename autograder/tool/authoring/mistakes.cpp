#include "authoring/mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/skeleton.hpp"
#include "base/text.hpp"
#include "base/toml_table.hpp"
#include "grading/budgets.hpp"

namespace gpulab::tool {
namespace {

/// Where `part` occurs, other than in text for the skeleton.
std::vector<std::size_t> occurrences(const std::string& text, const std::string& part) {
  std::vector<std::size_t> positions;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    const std::size_t line_end = text.rfind('\n', at);
    const std::size_t start = line_end == std::string::npos ? 0 : line_end + 1;
    if (start > at || !is_skeleton_line(text.substr(start, at - start))) positions.push_back(at);
  }
  return positions;
}

Source make_variant(const TomlTable& entry, const Task& task, const fs::path& folder) {
  if (!entry.has("replace") && !entry.has("file")) {
    entry.reject("replace", "a mistake needs `replace` or `file`");
  }
  Source source = load_source(folder / (entry.has("file") ? entry.text("file") : task.file_name()));
  for (const TomlTable& change : entry.tables("replace", {"old", "new"})) {
    change.require({"old", "new"});
    const std::string old = change.text("old");
    const std::vector<std::size_t> positions = occurrences(source.text, old);
    if (positions.size() != 1) {
      change.reject("old", fmt::format("`old` must occur once in {}, but occurs {}",
                                       fs::path(source.path).filename().string(),
                                       plural(positions.size(), "time")));
    }
    source.text.replace(positions.front(), old.size(), change.text("new"));
  }
  return source;
}

bool names_line(const Mistake& mistake, const std::vector<Location>& locations) {
  const std::vector<std::string> lines = split_lines(mistake.source.text);
  return std::ranges::any_of(locations, [&](const Location& location) {
    const std::size_t index = location.line - 1;
    return location.file == mistake.source.path && index < lines.size() &&
           contains(lines[index], mistake.line);
  });
}

}  // namespace

std::vector<Mistake> load_mistakes(const Lab& lab, const fs::path& solution_folder) {
  std::vector<Mistake> mistakes;
  const TomlTable top = TomlTable::load(solution_folder / "mistakes.toml", {"format", "mistake"});
  top.integer("format", 1, 1);
  for (const TomlTable& entry :
       top.tables("mistake", {"name", "task", "replace", "file", "verdict", "budget", "line"})) {
    entry.require({"name", "task", "verdict"});
    const std::string task_name = entry.name("task", "task", lab.task_names());
    const Task& task = lab.task(task_name);
    std::vector<std::string> verdicts = task.runtime->failures;
    verdicts.emplace_back("budget");
    const Mistake mistake{.name = entry.text("name"),
                          .task = task.name,
                          .source = make_variant(entry, task, solution_folder),
                          .verdict = entry.name("verdict", "verdict", verdicts),
                          .budget = entry.name("budget", "budget", task.budget_names()),
                          .line = entry.text("line")};
    if ((mistake.verdict == "budget") != entry.has("budget")) {
      entry.reject("verdict", "`verdict = \"budget\"` and `budget` go together");
    }
    mistakes.push_back(mistake);
  }
  return mistakes;
}

std::string summarise(const TaskResult& result) {
  if (result.failure) {
    std::string text = fmt::format("{} ({})", result.failure->kind, result.failure->message);
    if (!result.failure->details.empty()) text += ": " + result.failure->details.front();
    return text;
  }
  std::vector<std::string> missed;
  for (const BudgetResult& budget : result.budgets) {
    if (!budget.met) missed.push_back(describe(budget));
  }
  return missed.empty() ? "full marks" : fmt::format("budget ({})", join(missed, "; "));
}

std::optional<std::string> mismatch(const Mistake& mistake, const TaskResult& result) {
  bool as_stated = result.failure && result.failure->kind == mistake.verdict;
  std::vector<Location> locations;
  if (result.failure) locations = result.failure->locations;
  for (const BudgetResult& budget : result.budgets) {
    if (budget.name != mistake.budget || budget.met) continue;
    as_stated = true;
    if (budget.costliest) locations.push_back(*budget.costliest);
  }
  if (!as_stated) {
    return fmt::format("it should get {}{}, but gets {}", mistake.verdict,
                       mistake.budget.empty() ? "" : " `" + mistake.budget + "`",
                       summarise(result));
  }
  if (result.max_score > 0 && result.score == result.max_score) return "it loses no points";
  if (!mistake.line.empty() && !names_line(mistake, locations)) {
    std::vector<std::string> named;
    for (const Location& location : locations) named.push_back(std::to_string(location.line));
    return fmt::format("the feedback should name a line with `{}`, but names {}", mistake.line,
                       named.empty() ? "none" : "line " + join(named));
  }
  return std::nullopt;
}

}  // namespace gpulab::tool
