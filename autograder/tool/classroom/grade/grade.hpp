// One student's verdict: what the class's files are made from, and what a rerun reads back.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "classroom/import/platforms.hpp"

namespace gpulab::classroom {

/// Records hold it as a number, so a new one goes last.
enum class Status {
  graded,
  missing_files,
  ambiguous,
  refused,
  awaiting_speed,
  grader_fault,
  awaiting_time,
  awaiting_marks,
  overridden,
  draft
};

inline std::string status_text(Status status) {
  constexpr std::array names = {
      "graded",       "missing-files", "ambiguous",      "refused",    "awaiting-speed",
      "grader-fault", "awaiting-time", "awaiting-marks", "overridden", "draft"};
  return names.at(static_cast<std::size_t>(status));
}

struct TaskGrade {
  std::string task;
  double score = 0;  ///< Weighted, with any speed points.
  double max_score = 0;
  std::string verdict = {};  ///< "passed", "over-budget", or the kind of its failure.
  std::string example = {};  ///< The failure's message. It names a hidden test, for the instructor.
  std::vector<std::string> missed_budgets = {};
  std::vector<std::string> findings = {};  ///< Their kinds, each once.
};

/// Points that are added to those of the tasks, or taken from them.
struct Adjustment {
  std::string what;
  double points = 0;
  std::string reason;
  std::string task = {};  ///< The one whose points it overrides, if any.
};

struct Grade {
  Student student;
  Status status = Status::graded;
  double max_score = 0;
  std::vector<TaskGrade> tasks = {};
  std::vector<std::string> notes = {};
  std::string fault = {};  ///< What went wrong with the grader. Only the instructor sees it.

  // Records leave these out, since each run settles them afresh.
  std::vector<Adjustment> adjustments = {};
  std::string awaited = {};  ///< Why the status awaits a time or marks.
  bool rescored = false;     ///< An earlier import file had another score.
  int slip_days = 0;         ///< Those that it uses. If there is no score, the most that it might.

  /// After any override.
  double score_of(const TaskGrade& task) const {
    double sum = task.score;
    for (const Adjustment& each : adjustments) sum += each.task == task.task ? each.points : 0;
    return sum;
  }

  std::optional<double> score() const {
    if (status != Status::graded && status != Status::missing_files && status != Status::overridden)
      return std::nullopt;
    double sum = 0;
    for (const TaskGrade& task : tasks) sum += task.score;
    for (const Adjustment& adjustment : adjustments) sum += adjustment.points;
    return sum < 1e-9 ? 0 : sum;
  }
};

}  // namespace gpulab::classroom
