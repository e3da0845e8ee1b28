#include "classroom/marker.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>

#include "classroom/results_folder.hpp"
#include "classroom/sheet.hpp"
#include "grading/error.hpp"
#include "grading/files.hpp"
#include "grading/mistakes.hpp"
#include "grading/text.hpp"

namespace gpulab::classroom {
using namespace grading;
namespace fs = std::filesystem;
namespace {

/// Nothing that a hidden test's program said or was called goes into the result.
void fail_on_hidden_test(TaskResult& result) {
  result.status = TaskStatus::failed;
  result.score = 0;
  result.budgets.clear();
  result.failure = Failure{.kind = "hidden-test",
                           .message = "passes the lab's own tests, but fails a hidden one",
                           .advice = "Read the task's contract again for a case that you missed."};
}

std::string describe_failure(const TaskResult& result) {
  for (const TestResult& test : result.tests) {
    if (test.failure) return fmt::format("{}: {}", test.name, summarise(result));
  }
  return summarise(result);
}

TaskGrade task_grade(const TaskResult& result, const LabPolicy& policy) {
  constexpr std::size_t most_example_bytes = 300;
  TaskGrade grade{result.name, policy.weighted(result), policy.points.at(result.name),
                  result.failure ? result.failure->kind : name_of(result.status)};
  if (result.failure)
    grade.example = printable(result.failure->message.substr(0, most_example_bytes));
  for (const BudgetResult& budget : result.budgets) {
    if (!budget.met) grade.missed_budgets.push_back(budget.name);
  }
  for (const Finding& finding : result.findings) {
    if (!contains(grade.findings, finding.kind)) grade.findings.push_back(finding.kind);
  }
  return grade;
}

}  // namespace

// Our own writes say "cannot ...". A compiler's words could be the student's.
bool is_full_disk(const std::string& message) {
  return message.starts_with("cannot ") && !contains(message, "\n") &&
         (message.ends_with(std::strerror(ENOSPC)) || message.ends_with(std::strerror(EDQUOT)));
}

Marker::Marker(const Lab& lab, const LabPolicy& policy, std::uint32_t seed, const fs::path& scratch)
    : lab_(lab),
      policy_(policy),
      scratch_(scratch),
      checker_(lab, {.seed = seed}),
      hidden_(compile_hidden_tests(policy.hidden_tests, lab, scratch)),
      key_(checker_.key()) {
  key_.add(std::to_string(seed)).add(hidden_.key.text()).add_stamp("/proc/self/exe");
  for (const auto* points : {&policy.points, &policy.speed_points}) {
    for (const auto& [task, each] : *points) key_.add(fmt::format("{} {}", task, each));
  }
}

fs::path Marker::speed_file(const Student& student) const {
  return policy_.speed_results / (folder_name(student.id) + ".json");
}

std::string Marker::key_for(const Submission& submission) const {
  Key key = key_;
  key.add(submission.student.id).add(submission.student.name).add(join(submission.notes));
  key.add(fmt::format("{} {}", static_cast<int>(submission.obstacle), submission.late));
  for (const auto& [task, file] : submission.files) {
    key.add(task).add(file.path).add(read_file(file.copy));
  }
  if (!policy_.speed_points.empty()) key.add_stamp(speed_file(submission.student));
  return key.text();
}

Marker::TaskOutcome Marker::check_task(const Task& task, const fs::path& file,
                                       const Runner& run) const {
  // Each task has a cache of its own, so that nothing passes from one student to another.
  const TemporaryFolder folder(scratch_);
  const Venue venue{Cache(folder.path()), run, false, "/proc/self/cwd"};
  TaskOutcome outcome{checker_.check_file(task, file, task.file_name(), venue)};
  if (outcome.result.failure || !hidden_.objects.contains(task.name)) return outcome;
  const TaskResult hidden =
      checker_.check_against(hidden_.objects.at(task.name), task, outcome.result.source, venue);
  if (hidden.failure) {
    outcome.hidden_failure = describe_failure(hidden);
    fail_on_hidden_test(outcome.result);
  }
  return outcome;
}

void Marker::try_out(const Course& course, const Runner& run) const {
  const fs::path solutions = course.root / "solutions" / lab_.name;
  const bool solved = fs::is_directory(solutions);
  parallel_for(lab_.tasks.size(), [&](std::size_t i) {
    const Task& task = lab_.tasks[i];
    const fs::path file = (solved ? solutions : lab_.folder) / task.file_name();
    const auto [result, hidden_failure] = check_task(task, file, run);
    if (solved ? result.status == TaskStatus::passed : !result.tests.empty()) return;
    throw Error(fmt::format("nothing was graded, because {} itself fails{}: {}", display_path(file),
                            hidden_failure.empty() ? "" : " a hidden test",
                            hidden_failure.empty() ? describe_failure(result) : hidden_failure));
  });
}

void Marker::add_task(const Task& task, const Submission& submission, const Runner& run,
                      Marked& marked) const {
  const auto file = submission.files.find(task.name);
  const bool missing = file == submission.files.end();
  const auto [result, hidden_failure] = check_task(task, missing ? "" : file->second.copy, run);
  TaskGrade grade = task_grade(result, policy_);
  if (!hidden_failure.empty()) grade.example = hidden_failure;
  if (missing && grade.max_score > 0 && marked.grade.status == Status::graded) {
    marked.grade.status = Status::missing_files;
  }
  if (policy_.speed_points.contains(task.name)) {
    const double points = policy_.speed_points.at(task.name);
    const bool earned_any = result.score > 0 || result.status == TaskStatus::passed;
    const std::optional<double> share =
        earned_any ? speed_share(speed_file(submission.student), lab_, task.name) : 0;
    grade.max_score += points;
    grade.score += points * share.value_or(0);
    if (!share) marked.grade.status = Status::awaiting_speed;
    marked.grade.notes.push_back(share ? fmt::format("`{}` earns {} of its {} speed points.",
                                                     task.name, points_text(points * *share),
                                                     points_text(points))
                                       : fmt::format("`{}` has not been timed yet.", task.name));
  }
  marked.grade.tasks.push_back(grade);
  marked.check.score += result.score;
  marked.check.max_score += result.max_score;
  marked.check.tasks.push_back(result);
}

Marked Marker::mark(const Submission& submission, const Runner& run) const {
  Marked marked{
      {.student = submission.student, .max_score = policy_.max_score(), .notes = submission.notes},
      {.lab = lab_.name,
       .title = lab_.title,
       .lab_version = lab_.version,
       .where = describe_passes(lab_)}};
  if (submission.obstacle != Obstacle::none) {
    marked.grade.status =
        submission.obstacle == Obstacle::refused ? Status::refused : Status::ambiguous;
    return marked;
  }
  try {
    for (const Task& task : lab_.tasks) add_task(task, submission, run, marked);
  } catch (const std::exception& error) {
    if (is_full_disk(error.what())) throw;
    marked.grade.status = Status::grader_fault;
    marked.grade.fault = printable(trim(error.what()));
    marked.grade.tasks.clear();
    marked.check.tasks.clear();
  }
  return marked;
}

}  // namespace gpulab::classroom
