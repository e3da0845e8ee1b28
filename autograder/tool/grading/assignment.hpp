// What a course asks of its students in one lab. `release --course` writes it into the lab's folder
// of a handout, so it must hold nothing private.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/lab.hpp"

namespace gpulab::tool {

inline constexpr const char* assignment_name = "assignment.toml";

using TaskPoints = std::map<std::string, double>;

struct Assignment {
  int position = 1'000'000;  ///< In the course's order. Labs that it does not list go last.
  std::string due = {};      ///< "2026-02-06 23:59 -05:00", or empty.
  TaskPoints points = {};    ///< For the tasks that are assigned, and no others.
  double speed_points = 0;   ///< On top of those. Only `grade` awards them.

  std::string toml() const;
};

/// In a folder that has none, all tasks are assigned at the lab's own points.
Assignment load_assignment(const Lab& lab);

/// The lab without the tasks that `points` lacks.
Lab only_tasks(Lab lab, const TaskPoints& points);

/// As load_lab(), with only the assigned tasks, each with the course's points.
Lab load_assigned_lab(const fs::path& folder);

}  // namespace gpulab::tool
