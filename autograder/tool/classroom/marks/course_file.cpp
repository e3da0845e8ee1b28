#include "classroom/marks/course_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/toml_table.hpp"
#include "classroom/marks/deadline_keys.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

LabPolicy default_policy(const Lab& lab) {
  LabPolicy policy;
  for (const Task& task : lab.tasks) policy.points[task.name] = task.points;
  return policy;
}

void read_points(const TomlTable& entry, const char* key, const std::vector<std::string>& tasks,
                 std::map<std::string, double>& points) {
  const std::optional<TomlTable> table = entry.table(key, tasks);
  for (const std::string& task : tasks) {
    if (table && table->has(task)) points[task] = *table->number(task);
  }
}

Voided read_voided(const TomlTable& entry, const Lab& lab) {
  entry.require({"task", "reason"});
  const Task& task = lab.task(entry.name("task", "task", lab.task_names()));
  const Voided voided{task.name, entry.text("test"),
                      entry.name("budget", "budget", task.budget_names()), entry.text("reason")};
  if (voided.test.empty() == voided.budget.empty()) {
    entry.reject("task", "give either a `test` or a `budget`");
  }
  return voided;
}

class CourseFile {
 public:
  CourseFile(const fs::path& file, const Course& course)
      : course_(course),
        base_(fs::absolute(file).parent_path()),
        top_(TomlTable::load(file, {"format", "lab", "roster", "time_zone", "export_time_zone",
                                    "date_order", "max_authors", "late", "extension", "excusal",
                                    "final", "slip_days", "outside"})),
        labs_(top_.tables("lab", {"name", "tasks", "points", "speed_points", "speed_results",
                                  "hidden_tests", "void", "written", "max_authors", "due", "late",
                                  "times", "results", "weight", "never_drop"})) {
    top_.integer("format", 1, 1);
    if (slip_days() > 0 && !top_.has("roster")) {
      top_.reject("slip_days", "slip days need a `roster`, to follow each student from lab to lab");
    }
  }

  LabPolicy policy(const Lab& lab) const {
    LabPolicy policy = default_policy(lab);
    policy.roster = path_in(top_, "roster");
    policy.habits = read_habits(top_, "time_zone");
    policy.export_habits = read_habits(top_, "export_time_zone");
    policy.max_authors = top_.integer("max_authors", 1, 1000);
    if (const auto rules = final_rules()) policy.withdrawn = rules->texts("withdrawn");
    policy.course_has_deadlines =
        top_.has("late") || std::ranges::any_of(labs_, [](auto& each) { return each.has("due"); });
    const std::vector<TomlTable> extensions = entries_for(lab, "extension", {"due", "days"});
    const std::optional<TomlTable> entry = entry_for(lab);
    if (!entry && !extensions.empty()) extensions[0].reject("lab", "this lab has no [[lab]] entry");
    if (!entry) return policy;
    policy.has_entry = true;
    read_tasks(*entry, lab, policy);
    if (entry->has("written")) policy.written = entry->flag("written");
    if (entry->has("max_authors")) policy.max_authors = entry->integer("max_authors", 1, 1000);
    policy.deadline = read_deadline(top_, *entry, extensions);
    policy.uses_slip_days = slip_days() > 0 && policy.deadline && entry->number("weight") != 0;
    for (const TomlTable& excusal : entries_for(lab, "excusal", {})) {
      policy.excused.push_back(excusal.scalar("student"));
    }
    policy.times = path_in(*entry, "times");
    return policy;
  }

  /// Only a lab that is graded or exported needs its hidden tests yet.
  LabPolicy policy_to_grade(const Lab& lab) const {
    LabPolicy rules = policy(lab);
    if (!rules.hidden_tests.empty() && !fs::is_directory(rules.hidden_tests)) {
      entry_for(lab)->reject("hidden_tests",
                             "there is no folder " + display_path(rules.hidden_tests));
    }
    return rules;
  }

  Term term() const {
    Term term{path_in(top_, "roster")};
    for (const TomlTable& entry : labs_) {
      const double weight = entry.number("weight").value_or(1);
      if (weight == 0) continue;
      if (!entry.has("results")) {
        entry.reject("results",
                     "give `results`, the folder that `grade --out` wrote, or leave the lab out "
                     "with `weight = 0`");
      }
      if (!entry.has("weight") && std::ranges::any_of(labs_, has_weight)) {
        entry.reject("weight", "other labs have a `weight`, so this one needs one too");
      }
      const Lab& lab = lab_in(entry, "name");
      const LabPolicy rules = policy(lab);
      term.labs.push_back({only_tasks(lab, rules.points), rules, path_in(entry, "results"), weight,
                           !entry.flag("never_drop")});
    }
    if (term.labs.empty()) top_.reject("lab", "there is no [[lab]] that has weight");
    term.outside = outside();
    term.slip_days = slip_days();
    if (const auto rules = final_rules()) {
      term.drop_lowest = static_cast<int>(rules->integer("drop_lowest", 0, 100).value_or(0));
      term.decimals = static_cast<int>(rules->integer("decimals", 0, 2).value_or(2));
    }
    return term;
  }

  std::map<std::string, Assignment> assignments() const {
    std::map<std::string, Assignment> all;
    for (const TomlTable& entry : labs_) {
      const Lab& lab = lab_in(entry, "name");
      const LabPolicy rules = policy(lab);
      Assignment assignment{static_cast<int>(all.size()) + 1, "", rules.points};
      if (rules.deadline) assignment.due = time_text(rules.deadline->due, rules.deadline->zone);
      for (const auto& [task, points] : rules.speed_points) assignment.speed_points += points;
      all[lab.name] = assignment;
    }
    return all;
  }

 private:
  int slip_days() const { return static_cast<int>(top_.integer("slip_days", 0, 366).value_or(0)); }

  std::vector<Outside> outside() const {
    std::vector<Outside> all;
    for (const TomlTable& entry :
         top_.tables("outside", {"name", "file", "column", "out_of", "weight"})) {
      entry.require({"name", "file", "out_of", "weight"});
      const Outside item{entry.text("name"), path_in(entry, "file"),
                         entry.has("column") ? entry.text("column") : "points",
                         *entry.number("out_of"), *entry.number("weight")};
      if (trim(item.name).empty()) entry.reject("name", "`name` is empty");
      if (item.out_of == 0) entry.reject("out_of", "`out_of` must be more than 0");
      if (std::ranges::count(all, item.name, &Outside::name) > 0) {
        entry.reject("name", fmt::format("`{}` has two entries", item.name));
      }
      if (item.weight > 0) all.push_back(item);
    }
    return all;
  }

  static bool has_weight(const TomlTable& entry) { return entry.number("weight").value_or(0) > 0; }

  std::optional<TomlTable> final_rules() const {
    return top_.table("final", {"drop_lowest", "decimals", "withdrawn"});
  }

  fs::path path_in(const TomlTable& table, const char* key) const {
    return table.has(key) ? base_ / table.text(key) : fs::path();
  }

  const Lab& lab_in(const TomlTable& entry, const char* key) const {
    entry.require({key});
    const std::string name = entry.scalar(key);
    try {
      if (!found_labs_.contains(name)) found_labs_.emplace(name, course_.find_lab(name));
      return found_labs_.at(name);
    } catch (const Error& error) {
      entry.reject(key, error.what());
    }
  }

  std::optional<TomlTable> entry_for(const Lab& lab) const {
    std::optional<TomlTable> found;
    for (const TomlTable& entry : labs_) {
      if (lab_in(entry, "name").name != lab.name) continue;
      if (found) entry.reject("name", lab.name + " has two entries");
      found = entry;
    }
    return found;
  }

  /// The entries of a kind that each concern one student and this lab.
  std::vector<TomlTable> entries_for(const Lab& lab, const char* kind,
                                     std::vector<std::string> keys) const {
    keys.insert(keys.end(), {"student", "lab", "reason"});
    std::vector<TomlTable> found;
    for (const TomlTable& entry : top_.tables(kind, keys)) {
      entry.require({"student"});
      if (lab_in(entry, "lab").name == lab.name) found.push_back(entry);
    }
    return found;
  }

  void read_tasks(const TomlTable& entry, const Lab& lab, LabPolicy& policy) const {
    std::vector<std::string> timed;
    for (const SpeedTarget& target : lab.speed) {
      if (!contains(timed, target.task)) timed.push_back(target.task);
    }
    read_points(entry, "points", lab.task_names(), policy.points);
    read_points(entry, "speed_points", timed, policy.speed_points);
    const std::vector<std::string> tasks =
        entry.has("tasks") ? entry.names("tasks", "task", lab.task_names()) : lab.task_names();
    for (TaskPoints* points : {&policy.points, &policy.speed_points}) {
      std::erase_if(*points, [&](const auto& each) { return !contains(tasks, each.first); });
    }
    if (policy.max_score() <= 0) {
      entry.reject(entry.has("tasks") ? "tasks" : "points", "the lab is worth no points");
    }
    policy.speed_results = path_in(entry, "speed_results");
    policy.hidden_tests = path_in(entry, "hidden_tests");
    for (const TomlTable& each : entry.tables("void", {"task", "test", "budget", "reason"})) {
      const Voided voided = read_voided(each, lab);
      if (contains(tasks, voided.task)) policy.voided.push_back(voided);
    }
  }

  const Course& course_;
  fs::path base_;
  TomlTable top_;
  std::vector<TomlTable> labs_;
  mutable std::map<std::string, Lab> found_labs_;  ///< Each extension names its lab again.
};

}  // namespace

std::string Voided::subject() const {
  return fmt::format("The {} \"{}\" of `{}` does not count: ", test.empty() ? "budget" : "test",
                     test + budget, task);
}

double LabPolicy::max_score() const {
  double sum = 0;
  for (const auto& [task, each] : points) sum += each;
  for (const auto& [task, each] : speed_points) sum += each;
  return sum;
}

double LabPolicy::most_for(const std::string& task) const {
  return points.at(task) + (speed_points.contains(task) ? speed_points.at(task) : 0);
}

double LabPolicy::weighted(const TaskResult& result) const {
  const double weight = points.at(result.name);
  if (result.max_score == 0) return result.status == TaskStatus::passed ? weight : 0;
  return weight * result.score / result.max_score;
}

LabPolicy load_policy(const fs::path& file, const Course& course, const Lab& lab) {
  return file.empty() ? default_policy(lab) : CourseFile(file, course).policy_to_grade(lab);
}

Term load_term(const fs::path& file, const Course& course) {
  return CourseFile(file, course).term();
}

std::map<std::string, Assignment> load_assignments(const fs::path& file, const Course& course) {
  return CourseFile(file, course).assignments();
}

Lab without_voided_budgets(Lab lab, const LabPolicy& policy) {
  for (Task& task : lab.tasks) {
    for (const Voided& voided : policy.voided) {
      if (voided.task != task.name) continue;
      std::erase_if(task.budgets, [&](const Budget& each) { return each.name == voided.budget; });
    }
  }
  return lab;
}

std::optional<double> speed_share(const fs::path& results, const Lab& lab,
                                  const std::string& task) {
  if (!fs::exists(results)) return std::nullopt;
  try {
    const nlohmann::json bench = nlohmann::json::parse(read_file(results));
    const auto is_ours = [&](const nlohmann::json& row) {
      return row.at("lab") == lab.name && row.at("task") == task;
    };
    const nlohmann::json& problems = bench.at("problems");
    if (std::any_of(problems.begin(), problems.end(), is_ours)) return 0;
    double sum = 0;
    int count = 0;
    for (const char* list : {"results", "means"}) {
      for (const nlohmann::json& row : bench.at(list)) {
        if (!is_ours(row) || row.at("target").is_null()) continue;
        if (row.at("status") != "ok") return 0;
        sum += std::min(1.0, row.at("ratio").get<double>() / row.at("target").get<double>());
        ++count;
      }
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
  } catch (const nlohmann::json::exception& error) {
    throw Error(fmt::format("{} is not what `bench --json` writes: {}", display_path(results),
                            error.what()));
  }
}

}  // namespace gpulab::classroom
