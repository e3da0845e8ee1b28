#include "grading/assignment.hpp"

#include <fmt/format.h>

#include "base/toml_table.hpp"

namespace gpulab::tool {

std::string Assignment::toml() const {
  std::string text = fmt::format(
      "# Your course's points and deadline, for `list` and `check`. Grading does not read this "
      "file.\nformat = 1\nposition = {}\n",
      position);
  if (!due.empty()) text += fmt::format("due = {}\n", toml_string(due));
  if (speed_points > 0) text += fmt::format("speed_points = {}\n", speed_points);
  text += "\n[points]\n";
  for (const auto& [task, each] : points) text += fmt::format("{} = {}\n", task, each);
  return text;
}

Assignment load_assignment(const Lab& lab) {
  Assignment assignment;
  if (!fs::exists(lab.folder / assignment_name)) {
    for (const Task& task : lab.tasks) assignment.points[task.name] = task.points;
    return assignment;
  }
  const TomlTable top = TomlTable::load(lab.folder / assignment_name,
                                        {"format", "position", "due", "speed_points", "points"});
  top.require({"format", "position", "points"});
  top.integer("format", 1, 1);
  assignment.position = static_cast<int>(*top.integer("position", 1, assignment.position));
  assignment.due = top.text("due");
  assignment.speed_points = top.number("speed_points").value_or(0);
  const TomlTable points = *top.table("points", lab.task_names());
  for (const Task& task : lab.tasks) {
    if (points.has(task.name)) assignment.points[task.name] = *points.number(task.name);
  }
  if (assignment.points.empty()) top.reject("points", "no task is assigned");
  return assignment;
}

Lab only_tasks(Lab lab, const TaskPoints& points) {
  std::erase_if(lab.tasks, [&](const Task& task) { return !points.contains(task.name); });
  std::erase_if(lab.speed, [&](const SpeedTarget& each) { return !points.contains(each.task); });
  return lab;
}

Lab load_assigned_lab(const fs::path& folder) {
  const Lab whole = load_lab(folder);
  const TaskPoints points = load_assignment(whole).points;
  Lab lab = only_tasks(whole, points);
  for (Task& task : lab.tasks) task.course_points = points.at(task.name);
  return lab;
}

}  // namespace gpulab::tool
