#include "grading/lab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/toml_table.hpp"
#include "toolchain/architecture.hpp"
#include "toolchain/libraries.hpp"
#include "toolchain/vocabulary.hpp"

namespace gpulab::tool {
namespace {

constexpr int most_points = 1000;

int read_points(const TomlTable& table) {
  return static_cast<int>(table.integer("points", 0, most_points).value_or(0));
}

std::vector<TomlTable> budget_tables(const TomlTable& owner) {
  std::vector<TomlTable> tables = owner.tables(
      "budget",
      {"name", "points", "required", "section", "count", "per", "min", "max", "advice", "read"});
  Args names;
  for (const TomlTable& table : tables) {
    table.require({"name"});
    if (contains(names, table.text("name"))) {
      table.reject("name", fmt::format("there are two budgets called `{}`", table.text("name")));
    }
    names.push_back(table.text("name"));
  }
  return tables;
}

/// The keys that `table` lacks come from `base`, which may be the same table.
Budget read_budget(const TomlTable& table, const TomlTable& base, const Runtime& runtime) {
  const auto with = [&](const char* key) { return table.has(key) ? table : base; };
  const TomlTable cost = table.has("points") ? table : with("required");
  base.require({"count"});
  Budget budget{.name = table.text("name"),
                .points = read_points(cost),
                .required = cost.flag("required"),
                .section = with("section").text("section"),
                .count = with("count").names("count", "counter", runtime.counters),
                .per = with("per").names("per", "counter", runtime.counters),
                .min = with("min").number("min"),
                .max = with("max").number("max"),
                .advice = with("advice").text("advice"),
                .read = with("read").text("read")};
  if (budget.count.empty()) table.reject("count", "`count` must name a counter");
  if (budget.required ? budget.points > 0 : !cost.has("points")) {
    cost.reject("points", "a budget has either `points` or `required = true`");
  }
  if (!budget.min && !budget.max) table.reject("max", "a budget needs `max`, `min` or both");
  if (budget.min && budget.max && *budget.min > *budget.max) {
    table.reject("min", "`min` is above `max`, so nothing could meet this budget");
  }
  return budget;
}

/// The lab's budgets, as the task changes them, and then the task's own.
std::vector<Budget> read_budgets(const TomlTable& task, const std::vector<TomlTable>& of_lab,
                                 const Runtime& runtime) {
  Args names;
  for (const TomlTable& table : of_lab) names.push_back(table.text("name"));
  if (names.empty() && !task.texts("skip_budgets").empty()) {
    task.reject("skip_budgets", "the lab has no [[budget]] to skip");
  }
  const Args skipped = task.names("skip_budgets", "budget of the lab", names);
  std::vector<std::pair<TomlTable, TomlTable>> sources;
  for (const TomlTable& table : of_lab) {
    if (!contains(skipped, table.text("name"))) sources.emplace_back(table, table);
  }
  for (const TomlTable& table : budget_tables(task)) {
    const std::string name = table.text("name");
    const auto same = std::ranges::find_if(
        sources, [&](const auto& source) { return source.second.text("name") == name; });
    if (same != sources.end()) {
      same->first = table;
    } else if (table.has("count") || names.empty() || contains(names, name)) {
      sources.emplace_back(table, table);
    } else {
      table.reject("name", fmt::format("`{}` has no `count`, and is not a budget of the lab. {}",
                                       name, suggest(name, names)));
    }
  }
  std::vector<Budget> budgets;
  for (const auto& [table, base] : sources) budgets.push_back(read_budget(table, base, runtime));
  return budgets;
}

std::shared_ptr<const Runtime> read_runtime_key(const TomlTable& table,
                                                std::shared_ptr<const Runtime> inherited) {
  if (!table.has("runtime")) return inherited;
  return load_runtime(table.name("runtime", "runtime", runtime_names()));
}

std::string read_extension(const TomlTable& table, const Task& task) {
  Args files;
  for (const std::string& extension : task.runtime->extensions()) {
    files.push_back(task.name + extension);
  }
  const std::string file = table.has("file") ? table.text("file") : files.front();
  if (!contains(files, file)) table.reject("file", "`file` must be " + join(files, " or "));
  return file.substr(task.name.size());
}

void require_plain_name(const TomlTable& table, const char* key, const std::string& file) {
  if (file.empty() || file.starts_with('.') || contains(file, "/")) {
    table.reject(key, fmt::format("`{}` is not the name of a file at the top of the lab", file));
  }
}

std::vector<Written> read_written(const TomlTable& top) {
  std::vector<Written> all;
  for (const TomlTable& entry : top.tables("written", {"name", "file", "points", "rubric"})) {
    entry.require({"name", "file"});
    all.push_back(
        {entry.text("name"), entry.text("file"), read_points(entry), entry.text("rubric")});
    require_plain_name(entry, "file", all.back().file);
  }
  return all;
}

void add_new(Args& words, const Args& more) {
  for (const std::string& word : more) {
    if (!contains(words, word)) words.push_back(word);
  }
}

/// What depends on the runtimes of all the tasks.
void read_shared_parts(const TomlTable& top, Lab& lab) {
  Args kinds;
  for (const auto& runtime : lab.runtimes()) {
    // CMake compiles all of a lab's tests for nvcc, or none.
    if ((runtime->nvcc_pass() == nullptr) != (lab.runtime->nvcc_pass() == nullptr)) {
      top.reject("runtime", "a lab's tasks are either all CUDA or none");
    }
    add_new(lab.packages, runtime->packages);
    add_new(kinds, runtime->failures);
  }
  if (const std::optional<TomlTable> read = top.table("read", kinds)) {
    for (const std::string& kind : kinds) {
      if (read->has(kind)) lab.read[kind] = read->text(kind);
    }
  }
}

/// `task` comes in holding what it inherits from the lab.
Task read_task(const TomlTable& table, Task task, const std::vector<TomlTable>& lab_budgets) {
  table.require({"name", "title", "points"});
  task.name = table.text("name");
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) || c == '_'; };
  if (task.name.empty() || !std::ranges::all_of(task.name, is_plain)) {
    table.reject("name", "a task's name is letters, digits and underscores");
  }
  task.runtime = read_runtime_key(table, task.runtime);
  task.extension = read_extension(table, task);
  task.title = table.text("title");
  task.points = read_points(table);
  task.challenge = table.flag("challenge");
  if (task.challenge != (task.points == 0)) {
    table.reject("points", "`challenge = true` and `points = 0` go together");
  }
  if (table.has("architecture")) {
    if (task.runtime->nvcc_pass() == nullptr) table.reject("architecture", "it is for CUDA tasks");
    task.architecture = table.name("architecture", "architecture", architecture_names());
  }
  task.read = table.text("read");
  task.hints = table.texts("hints");
  if (table.has("forbidden")) {
    task.forbidden = table.names("forbidden", "library", task.runtime->libraries);
  }
  if (table.has("counted_warnings")) {
    task.counted_warnings = table.names("counted_warnings", "finding", task.runtime->findings);
  }

  task.budgets = read_budgets(table, lab_budgets, *task.runtime);
  int budget_points = 0;
  for (const Budget& budget : task.budgets) budget_points += budget.points;
  if (budget_points > task.points) {
    table.reject("points", fmt::format("the task is worth {} points, but its budgets alone have {}",
                                       task.points, budget_points));
  }
  return task;
}

}  // namespace

std::vector<std::string> Task::budget_names() const {
  std::vector<std::string> names;
  for (const Budget& budget : budgets) names.push_back(budget.name);
  return names;
}

std::string Lab::short_name() const {
  std::error_code no_folder;
  for (const auto& entry : fs::directory_iterator(folder.parent_path(), no_folder)) {
    const fs::path& other = entry.path();
    if (other != folder && other.filename().string().starts_with(number() + "-")) return name;
  }
  return number();
}

std::vector<std::string> Lab::task_names() const {
  std::vector<std::string> names;
  for (const Task& each : tasks) names.push_back(each.name);
  return names;
}

std::vector<fs::path> Lab::companions() const {
  std::vector<fs::path> paths = files_in(folder, header_extensions);
  for (const std::string& file : files) paths.push_back(folder / file);
  return paths;
}

std::set<std::string> Lab::anchors() const {
  std::set<std::string> all = {""};
  for (const auto& [kind, anchor] : read) all.insert(anchor);
  for (const Task& each : tasks) {
    all.insert(each.read);
    for (const Budget& budget : each.budgets) all.insert(budget.read);
  }
  return all;
}

std::vector<std::shared_ptr<const Runtime>> Lab::runtimes() const {
  std::vector<std::shared_ptr<const Runtime>> all;
  for (const Task& each : tasks) {
    const auto is_same = [&](const auto& known) { return known->name == each.runtime->name; };
    if (std::ranges::none_of(all, is_same)) all.push_back(each.runtime);
  }
  return all;
}

const Task& Lab::task(const std::string& task_name) const {
  for (const Task& each : tasks) {
    if (each.name == task_name || each.file_name() == fs::path(task_name).filename()) return each;
  }
  throw Error(
      fmt::format("{} has no task `{}`. {}", name, task_name, suggest(task_name, task_names())));
}

std::vector<Task> Lab::select(const std::vector<std::string>& names) const {
  std::vector<std::string> wanted;
  for (const std::string& each : names) wanted.push_back(task(each).name);
  std::vector<Task> selected;
  for (const Task& each : tasks) {
    if (names.empty() || contains(wanted, each.name)) selected.push_back(each);
  }
  return selected;
}

Lab load_lab(const fs::path& folder) {
  const TomlTable top = TomlTable::load(
      folder / "lab.toml",
      {"format",           "title",      "version",   "lecture",   "forbidden", "libraries",
       "counted_warnings", "time_limit", "max_steps", "read",      "task",      "speed",
       "written",          "runtime",    "packages",  "link",      "files",     "borrow",
       "view_packages",    "view_link",  "gpu",       "gives_way", "budget"});
  top.require({"format", "title", "version", "lecture", "task"});
  if (top.integer("format", 1, 1000) != 1) {
    top.reject("format", "this lab needs a newer gpulab; this one reads format 1");
  }

  Lab lab;
  lab.folder = fs::canonical(folder);
  lab.name = lab.folder.filename();
  lab.title = top.text("title");
  lab.version = static_cast<int>(top.integer("version", 1, 1'000'000).value_or(1));
  lab.gives_way = top.flag("gives_way");
  lab.lecture = top.text("lecture");
  lab.libraries = top.names("libraries", "library", library_names());
  lab.time_limit = static_cast<int>(top.integer("time_limit", 1, 3600).value_or(lab.time_limit));
  lab.max_steps = top.integer("max_steps", 1000, 1'000'000'000'000).value_or(lab.max_steps);
  if (top.has("gpu")) lab.gpu = top.name("gpu", "card", card_names());
  lab.runtime = read_runtime_key(top, lab.runtime);
  lab.packages = top.texts("packages");
  lab.linked = top.texts("link");
  lab.view_packages = top.texts("view_packages");
  lab.view_linked = top.texts("view_link");
  lab.files = top.texts("files");
  for (const std::string& file : lab.files) require_plain_name(top, "files", file);
  lab.written = read_written(top);

  Task inherited;
  inherited.runtime = lab.runtime;
  inherited.forbidden = top.names("forbidden", "library", lab.runtime->libraries);
  inherited.counted_warnings = top.names("counted_warnings", "finding", lab.runtime->findings);
  for (const TomlTable& entry :
       top.tables("task", {"name", "title", "points", "challenge", "read", "hints", "forbidden",
                           "counted_warnings", "budget", "runtime", "file", "architecture",
                           "skip_budgets"})) {
    const Task task = read_task(entry, inherited, budget_tables(top));
    if (contains(lab.task_names(), task.name)) {
      entry.reject("name", fmt::format("the lab has two tasks called `{}`", task.name));
    }
    lab.tasks.push_back(task);
  }
  if (lab.tasks.empty()) top.reject("task", "a lab needs a task");
  read_shared_parts(top, lab);

  for (const TomlTable& entry : top.tables("speed", {"case", "task", "target"})) {
    entry.require({"case", "task", "target"});
    lab.speed.push_back({entry.text("case"), entry.name("task", "task", lab.task_names()),
                         entry.number("target").value_or(0)});
  }
  for (const TomlTable& entry : top.tables("borrow", {"lab", "task", "case", "program"})) {
    entry.require({"lab", "task"});
    lab.borrowed.push_back(
        {entry.text("lab"), entry.text("task"), entry.text("case"), entry.text("program")});
  }
  return lab;
}

}  // namespace gpulab::tool
