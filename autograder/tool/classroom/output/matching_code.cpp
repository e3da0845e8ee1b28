#include "classroom/output/matching_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "authoring/skeleton.hpp"
#include "base/error.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "classroom/output/code_shape.hpp"
#include "classroom/output/pages.hpp"
#include "grading/course.hpp"
#include "reports/page.hpp"

namespace gpulab::classroom {
using namespace tool;
using reports::Html;
using reports::markup;
namespace {

// Tokens are counted without those that the skeleton gave. docs/grading.md explains the figures.
constexpr int fewest_tokens = 150;
constexpr int fewest_tokens_for_near_match = 700;
constexpr int least_percent_for_near_match = 75;

using Group = std::vector<std::size_t>;  ///< Places among the members.

struct Answer {
  Answer(const Shape& all, const TokenRuns& skeleton)
      : shape(all),
        runs(all),
        given(skeleton.found_in(all)),
        written(static_cast<int>(std::ranges::count(given, false))) {}

  int percent_in(const Answer& other) const {
    const std::vector<bool> found = other.runs.found_in(shape);
    int count = 0;
    for (std::size_t i = 0; i < shape.size(); ++i) count += found[i] && !given[i] ? 1 : 0;
    return 100 * count / std::max(written, 1);
  }

  Shape shape;
  TokenRuns runs;
  std::vector<bool> given;
  int written;
};

/// The file in the lab's folder may hold the instructor's own attempt, so it is the second choice.
Source skeleton_of(const Lab& lab, const fs::path& solution) {
  try {
    return {solution, make_skeleton(load_source(solution))};
  } catch (const Error&) {
    return {solution, read_file(lab.folder / solution.filename())};
  }
}

/// Each committed version of a task's solution and alternatives. None without git or a repository.
std::set<Shape> committed_versions(const Task& task, const fs::path& solutions) {
  if (!find_program("git")) return {};
  const auto git = [&](const Args& arguments) {
    const Outcome outcome = run_process({.arguments = joined({"git", "-C", solutions}, arguments)});
    return outcome.succeeded() ? outcome.output : "";
  };
  const std::string other = "alternatives/" + task.name;
  std::set<Shape> shapes;
  for (const std::string& line : split_lines(
           git({"log", "--format=", "--raw", "--no-abbrev", "--no-renames", "--diff-filter=AM",
                "--", task.file_name(), other + task.extension, other + "-*"}))) {
    const Args fields = split_list(replace_all(line, " ", ","));  // Two modes, then two versions.
    if (!line.starts_with(':') || fields.size() < 4) continue;
    shapes.insert(shape_of({task.file_name(), git({"cat-file", "blob", fields[3]})}));
  }
  return shapes;
}

/// A task's skeleton, reference solution and alternatives.
class KnownCode {
 public:
  KnownCode(const Lab& lab, const Task& task, const fs::path& solutions)
      : skeleton_(shape_of(skeleton_of(lab, solutions / task.file_name()))) {
    if (!fs::exists(solutions / task.file_name())) return;
    add("the reference solution", solutions / task.file_name());
    earlier_ = committed_versions(task, solutions);
    if (!fs::is_directory(solutions / "alternatives")) return;
    for (const fs::path& file : files_in(solutions / "alternatives", {task.extension})) {
      const std::string name = file.filename();
      if (name.substr(0, name.find_first_of("-.")) != task.name) continue;
      add("the solution `alternatives/" + name + "`", file);
    }
  }

  const TokenRuns& skeleton() const { return skeleton_; }
  bool is_short() const { return !answers_.empty() && answers_[0].second.written < fewest_tokens; }

  /// How the work is like one of the solutions. Empty if it is like none.
  std::string likeness(const Answer& work) const {
    std::string nearest;
    int best = least_percent_for_near_match - 1;
    for (const auto& [name, answer] : answers_) {
      if (answer.shape == work.shape) return "The same as " + name;
      if (answer.written < fewest_tokens_for_near_match) continue;
      const int percent = std::min({answer.percent_in(work), work.percent_in(answer), 99});
      if (percent <= best) continue;
      best = percent;
      nearest = fmt::format("{}% in common with {}", percent, name);
    }
    return earlier_.contains(work.shape) ? "The same as an earlier version of a solution" : nearest;
  }

 private:
  void add(const std::string& name, const fs::path& file) {
    answers_.emplace_back(name, Answer(shape_of({file, read_file(file)}), skeleton_));
  }

  TokenRuns skeleton_;
  std::vector<std::pair<std::string, Answer>> answers_;
  std::set<Shape> earlier_;
};

class MatchList {
 public:
  MatchList(const Settled& settled, const ResultsFolder& results)
      : settled_(settled), results_(results), index_(settled.members) {}

  void compare(const Task& task, const KnownCode& known) {
    for (const auto& [shape, group] : groups_for(task)) {
      const Answer work(shape, known.skeleton());
      if (work.written < fewest_tokens) continue;
      std::string text = known.likeness(work);
      const auto is_partner = [&, first = group[0]](std::size_t i) {
        return are_partners(first, i, task);
      };
      if (!text.starts_with("The same") && !std::ranges::all_of(group, is_partner)) {
        text = "The same as each other" + (text.empty() ? "" : ", and " + text);
      }
      if (!text.empty()) tasks_[{group, text}].push_back("`" + task.name + "`");
    }
  }

  Html table() const {
    constexpr std::size_t most_unfolded = 10;
    Html rows;
    for (const auto& [match, tasks] : tasks_) {
      const auto& [group, text] = match;
      Html names;
      for (const std::size_t i : group) {
        const Student& student = settled_.grades[i].student;
        const std::string name = student.shown_name() == student.id ? "" : student.shown_name();
        names += markup("<div>{} {}</div>", {feedback_link(student), name});
      }
      if (group.size() > most_unfolded) {
        names = reports::folded(plural(group.size(), "student"), names);
      }
      rows += markup("<tr><td>{}</td><td>{}</td><td>{}</td></tr>\n",
                     {names, reports::prose(join(tasks)), reports::prose(text)});
    }
    return reports::table(markup("<th>Students</th><th>Tasks</th><th>Their code</th>"), rows);
  }

 private:
  std::map<Shape, Group> groups_for(const Task& task) const {
    std::map<Shape, Group> groups;
    for (std::size_t i = 0; i < settled_.members.size(); ++i) {
      const auto is_started = [&](const TaskGrade& each) {
        return each.task == task.name && each.verdict != "not-started";
      };
      const Member& member = settled_.members[i];
      if (member.work.empty() || std::ranges::none_of(settled_.grades[i].tasks, is_started))
        continue;
      const fs::path file =
          results_.path() / folder_name(member.student.id) / "files" / task.file_name();
      groups[shape_of({file, read_if_there(file)})].push_back(i);
    }
    return groups;
  }

  std::size_t uploader(std::size_t i) const {
    const std::string& id = settled_.members[i].partner_of;
    return id.empty() ? i : index_.find(id).value_or(i);
  }

  /// They share one upload, or each handed in an archive that names the other as an author.
  bool are_partners(std::size_t one, std::size_t other, const Task& task) const {
    if (uploader(one) == uploader(other)) return true;
    const Member &a = settled_.members[uploader(one)], &b = settled_.members[uploader(other)];
    if (!results_.has_submission(a.student.id) || !results_.has_submission(b.student.id))
      return false;
    Submission of_a = results_.submission(a.student.id), of_b = results_.submission(b.student.id);
    const auto names = [&](const Submission& work, std::size_t member) {
      return std::ranges::any_of(work.authors,
                                 [&](auto& id) { return index_.find(id) == uploader(member); });
    };
    const bool in_one_export = !of_a.by_itself && !of_b.by_itself && a.source == b.source;
    // --student parts a group, and copies the files that it does not replace.
    const bool were_together =
        (!a.tops.empty() && a.tops == b.tops) || names(of_a, other) || names(of_b, one);
    if ((of_a.by_itself || of_b.by_itself) && were_together) return true;
    return (in_one_export && of_a.files[task.name].path == of_b.files[task.name].path) ||
           (names(of_a, other) && names(of_b, one));
  }

  const Settled& settled_;
  const ResultsFolder& results_;
  MemberIndex index_;
  std::map<std::pair<Group, std::string>, std::vector<std::string>> tasks_;  ///< For each row.
};

}  // namespace

Html matching_code(const Lab& lab, const Settled& settled, const ResultsFolder& results) {
  MatchList matches(settled, results);
  std::vector<std::string> short_tasks;
  for (const Task& task : lab.tasks) {
    const KnownCode known(lab, task, current_course().root / "solutions" / lab.name);
    if (known.is_short()) {
      short_tasks.push_back("`" + task.name + "`");
    } else {
      matches.compare(task, known);
    }
  }
  Html body = matches.table();
  if (!body.empty()) {
    body = markup(
        "<p>This code matches apart from names, comments and layout. That does not show how it "
        "came to match: the same book or tool can be the cause. No score has changed, and students "
        "do not see this list.</p>\n{}",
        {body});
  } else if (short_tasks.size() < lab.tasks.size()) {
    body = markup("<p>No file matches a solution, or another student's.</p>\n");
  }
  if (!short_tasks.empty()) {
    body += markup("<p class='muted'>Not compared, because short answers all look alike: {}.</p>\n",
                   {reports::prose(join(short_tasks))});
  }
  return reports::titled("Matching code", body);
}

}  // namespace gpulab::classroom
