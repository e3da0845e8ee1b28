#include "handout/assignments.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/feedback.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

/// Empty if the README is right as it is.
std::string readme_notice(const Lab& lab, const Assignment& assignment) {
  std::vector<std::string> assigned, others, sentences;
  bool has_other_points = false;
  for (const Task& task : lab.tasks) {
    const auto points = assignment.points.find(task.name);
    if (points == assignment.points.end()) {
      others.push_back("`" + task.name + "`");
      continue;
    }
    has_other_points |= points->second != task.points;
    assigned.push_back(fmt::format("`{}` ({})", task.name, points_phrase(points->second)));
  }
  if (has_other_points || !others.empty()) sentences.push_back("Do " + join(assigned) + ".");
  if (has_other_points) {
    sentences.emplace_back("These points replace those below, and each budget keeps its share.");
  }
  if (!others.empty()) sentences.push_back("Not assigned: " + join(others) + ".");
  if (const std::string note = cli::assignment_note(assignment); !note.empty())
    sentences.push_back(note);
  return sentences.empty() ? "" : "> **In this course:** " + join(sentences, "\n> ") + "\n";
}

}  // namespace

void assign(const Lab& lab, const Assignment& assignment, Files& files) {
  const std::string folder = "labs/" + lab.name + "/";
  files[folder + assignment_name] = {.bytes = assignment.toml(), .lab = lab.name};
  const bool needs_skeletons =
      files.contains(folder + "view.cpp") ||
      (lab.runtime->link_all_tasks && files.contains(folder + "bench.cpp"));
  for (const Task& task : lab.tasks) {
    if (assignment.points.contains(task.name)) continue;
    if (!needs_skeletons) files.erase(folder + task.file_name());
    files.erase(folder + "tests/" + task.name + ".cpp");
  }
  const std::string notice = readme_notice(lab, assignment);
  if (notice.empty() || !files.contains(folder + "README.md")) return;
  std::string& page = files.at(folder + "README.md").bytes;
  const std::size_t title_end = page.starts_with("# ") ? page.find('\n') + 1 : 0;
  page.insert(title_end, "\n" + notice + (page[title_end] == '\n' ? "" : "\n"));
}

}  // namespace gpulab::handout
