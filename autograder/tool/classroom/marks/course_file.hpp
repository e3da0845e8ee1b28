// What an instructor's course file says. docs/grading.md and docs/marks.md explain each key.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/marks/lateness.hpp"
#include "grading/assignment.hpp"
#include "grading/course.hpp"
#include "grading/results.hpp"

namespace gpulab::classroom {

/// A test or a budget that does not count.
struct Voided {
  std::string task;
  std::string test = {}, budget = {};  ///< One of them is empty.
  std::string reason = {};

  std::string subject() const;  ///< How its note for the student starts.
};

struct LabPolicy {
  tool::TaskPoints points = {};        ///< For every task that is assigned.
  tool::TaskPoints speed_points = {};  ///< For some tasks.
  fs::path speed_results = {};         ///< Holds STUDENT.json, from `bench --json`.
  fs::path hidden_tests = {};          ///< Holds TASK.cpp.
  std::vector<Voided> voided = {};

  // The rest changes no task's verdict, so nobody is graded again for it.
  std::optional<bool> written =
      {};  ///< Whether written work counts. By default, once it is marked.
  std::optional<int> max_authors = {};
  std::optional<Deadline> deadline = {};
  TimeHabits habits = {}, export_habits = {};  ///< For the instructor's times, and the platform's.
  fs::path times = {}, roster = {};
  std::vector<std::string> withdrawn = {}, excused = {};  ///< Students' ids.
  bool uses_slip_days =
      false;               ///< The lab has a deadline and weight, and the course has slip days.
  bool has_entry = false;  ///< The course file has a [[lab]] for this lab.
  bool course_has_deadlines = false;  ///< It has a late policy, for this lab or for others.

  double max_score() const;                        ///< Of the tasks.
  double most_for(const std::string& task) const;  ///< With its speed points.

  /// The task's share of its weight. A challenge earns all of it or nothing.
  double weighted(const tool::TaskResult& result) const;
};

/// With no file, or none of its entries for this lab, the lab's own points hold.
LabPolicy load_policy(const fs::path& file, const tool::Course& course, const tool::Lab& lab);

/// The points of a voided budget go to whoever passes the tests.
tool::Lab without_voided_budgets(tool::Lab lab, const LabPolicy& policy);

struct TermLab {
  tool::Lab lab;  ///< With only the tasks that are assigned.
  LabPolicy policy;
  fs::path results;
  double weight = 1;
  bool droppable = true;
};

/// Marks that gpulab did not give, such as an exam's.
struct Outside {
  std::string name;
  fs::path file;
  std::string column;
  double out_of = 0;
  double weight = 0;
};

struct Term {
  fs::path roster = {};
  std::vector<TermLab> labs = {};  ///< Those that have weight.
  std::vector<Outside> outside = {};
  int slip_days = 0;  ///< Each student's, for the whole term.
  int drop_lowest = 0;
  int decimals = 2;
};

Term load_term(const fs::path& file, const tool::Course& course);

/// All that students may know of the course file, by the lab's name.
std::map<std::string, tool::Assignment> load_assignments(const fs::path& file,
                                                         const tool::Course& course);

/// The share of its speed points, from 0 to 1, that the JSON of `bench` gives a task. Returns
/// nothing if the task was not timed, and throws an Error if the file is not such JSON.
std::optional<double> speed_share(const fs::path& results, const tool::Lab& lab,
                                  const std::string& task);

}  // namespace gpulab::classroom
