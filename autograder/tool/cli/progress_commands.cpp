// gpulab list and gpulab hint
#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/feedback.hpp"
#include "cli/progress.hpp"
#include "grading/course.hpp"

namespace gpulab::cli {
using namespace tool;
namespace {

const Task* first_undone(const Lab& lab) {
  const auto task = std::ranges::find_if(
      lab.tasks, [&](const Task& each) { return !progress_of(lab, each).done; });
  return task == lab.tasks.end() ? nullptr : &*task;
}

std::string fraction(double score, double max_score) {
  return fmt::format("{} / {:>3}", points_text(score), points_text(max_score));
}

void print_lab(const Lab& lab, const Assignment& assignment, const Style& style) {
  const std::string note = assignment_note(assignment);
  std::string rows = note.empty() ? "" : "  " + note + "\n";
  double score = 0;
  double max_score = 0;
  for (const Task& task : lab.tasks) {
    const TaskProgress progress = progress_of(lab, task);
    const std::string points = task.worth() > 0 ? fraction(progress.score, task.worth())
                               : task.challenge ? "challenge"
                                                : "no points";
    rows += fmt::format("  {:<22} {:<40} {:>9}  {}\n", task.name, task.title, points,
                        progress.done ? style.good(progress.state) : progress.state);
    score += progress.score;
    max_score += task.worth();
  }
  fmt::print("{}\n{}\n",
             style.bold(fmt::format("{:<24} {:<40} {:>9}", lab.name, lab.title,
                                    fraction(score, max_score))),
             rows);
}

}  // namespace

void ListOptions::declare(Parser& parser) {
  parser.command("list", students, "Show the labs and your progress");
  parser.lab(lab);
}

int list_command(const ListOptions& options) {
  const Course course = current_course();
  std::vector<fs::path> folders = course.lab_folders();
  if (!options.lab.empty()) folders = {course.find_lab(options.lab).folder};
  int status = 0;
  std::vector<std::pair<Lab, Assignment>> labs;
  for (const fs::path& folder : folders) {
    try {
      labs.emplace_back(load_assigned_lab(folder), load_assignment(load_lab(folder)));
    } catch (const Error& error) {  // One broken lab does not hide the others.
      fmt::print(stderr, "gpulab: {}\n", error.what());
      status = 2;
    }
  }
  std::ranges::stable_sort(labs, {}, [](const auto& each) { return each.second.position; });
  std::string next;
  for (const auto& [lab, assignment] : labs) {
    print_lab(lab, assignment, Style::of(stdout));
    for (const Task& task : lab.tasks) {
      if (!next.empty() || task.worth() == 0 || progress_of(lab, task).done) continue;
      next =
          fmt::format("Next: edit {}, then run {} check {}\n",
                      display_path(lab.folder / task.file_name()), own_command(), lab.short_name());
    }
  }
  fmt::print("{}", next);
  return status;
}

void HintOptions::declare(Parser& parser) {
  parser.command("hint", students, "Show the next hint for a task");
  parser.lab(lab).required();
  parser.text("TASK,--task", "", task, "By default, the first task that is not done");
}

int hint_command(const HintOptions& options) {
  const Course course = current_course();
  const Lab lab = course.find_lab(options.lab);
  const Task* task = options.task.empty() ? first_undone(lab) : &lab.task(options.task);
  if (task == nullptr) {
    fmt::print("Every task of {} is done. Name a task to see its hints.\n", lab.name);
    return 0;
  }
  const Style style = Style::of(stdout);
  const std::size_t shown = std::min(ask_for_hint(lab, *task), task->hints.size());
  fmt::print("{}\n", style.bold(fmt::format("{} / {}: {}", lab.name, task->name, task->title)));
  for (std::size_t i = 0; i < shown; ++i) {
    fmt::print("  {}. {}\n", i + 1, join(split_lines(trim(task->hints[i])), "\n     "));
  }
  if (shown < task->hints.size()) {
    fmt::print("Run this again for the next hint; {} left.\n", task->hints.size() - shown);
  } else {
    fmt::print("There are no more hints. Read: {}\n",
               display_link(course.root, lab.link(task->read)));
  }
  return 0;
}

}  // namespace gpulab::cli
