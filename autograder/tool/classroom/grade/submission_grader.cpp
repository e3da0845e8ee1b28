#include "classroom/grade/submission_grader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <set>

#include "authoring/mistakes.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/grade/results_folder.hpp"
#include "classroom/grade/timing.hpp"
#include "classroom/import/sheet.hpp"

namespace gpulab::classroom {
using namespace tool;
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

std::map<std::string, std::vector<std::string>> voided_tests(const LabPolicy& policy) {
  std::map<std::string, std::vector<std::string>> tests;
  for (const Voided& voided : policy.voided) {
    if (!voided.test.empty()) tests[voided.task].push_back(voided.test);
  }
  return tests;
}

/// A mistyped name must not pass for a voided test, nor a task be left with no test at all.
void require_voided_tests(const TaskResult& result, const LabPolicy& policy) {
  const std::vector<std::string> voided = voided_tests(policy)[result.name];
  std::vector<std::string> names;
  for (const TestResult& test : result.tests) names.push_back(test.name);
  if (voided.empty() || names.empty()) return;
  for (const std::string& name : voided) {
    // A task that fails lists only the tests of the passes that it reached.
    if (contains(names, name) || result.failure) continue;
    throw Error(fmt::format("the course file voids `{}`, but {} has no such test. {}", name,
                            result.name, suggest(name, names)));
  }
  if (std::ranges::all_of(names, [&](auto& name) { return contains(voided, name); })) {
    throw Error(fmt::format(
        "the course file voids every test of {}. Give the task 0 `points` instead.", result.name));
  }
}

/// Takes the seed out of what a test printed, in decimal or hexadecimal. A short one is left, since
/// it is no secret and cannot be told from a size.
void hide_seed(TaskResult& result, std::uint32_t seed) {
  if (seed < 10'000) return;
  const auto hide = [&](std::string& text) {
    for (const std::string& form :
         {std::to_string(seed), fmt::format("{:x}", seed), fmt::format("{:X}", seed)}) {
      if (form.size() >= 5) text = replace_all(text, form, "[seed]");
    }
  };
  const auto hide_in = [&](std::optional<Failure>& failure) {
    if (!failure) return;
    hide(failure->message);
    for (std::string& line : failure->details) hide(line);
  };
  hide_in(result.failure);
  for (TestResult& test : result.tests) {
    hide(test.output);
    hide_in(test.failure);
  }
  for (Finding& finding : result.findings) hide(finding.message);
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

ExecutionContext execution_in(const TemporaryFolder& cache, const Runner& run) {
  return {Cache(cache.path()), run, false, "/proc/self/cwd"};
}

}  // namespace

// Our own writes say "cannot ...". A compiler's words could be the student's.
bool is_full_disk(const std::string& message) {
  return message.starts_with("cannot ") && !contains(message, "\n") &&
         (message.ends_with(std::strerror(ENOSPC)) || message.ends_with(std::strerror(EDQUOT)));
}

SubmissionGrader::SubmissionGrader(const Lab& lab, const LabPolicy& policy, std::uint32_t seed,
                                   const fs::path& scratch)
    : lab_(without_voided_budgets(lab, policy)),
      policy_(policy),
      scratch_(scratch),
      seed_(seed),
      checker_(lab_, {.seed = seed, .voided = voided_tests(policy)}),
      hidden_(compile_hidden_tests(policy.hidden_tests, lab, scratch)),
      key_(checker_.key()) {
  key_.add(std::to_string(seed)).add(hidden_.key.text()).add_stamp("/proc/self/exe");
  for (const auto* points : {&policy.points, &policy.speed_points}) {
    for (const auto& [task, each] : *points) key_.add(fmt::format("{} {}", task, each));
  }
  for (const Voided& voided : policy.voided) key_.add(voided.subject() + voided.reason);
}

void SubmissionGrader::use_gpu(const Gpu& gpu) {
  checker_ = Checker(lab_, {.seed = seed_, .gpu = gpu, .voided = voided_tests(policy_)});
  gpu_ = gpu;
}

void SubmissionGrader::share_identical_files(const std::vector<Submission>& submissions) {
  shared_.clear();
  std::set<std::string> seen;  // Digests, so that a large class need not fit in memory.
  for (const Submission& submission : submissions) {
    for (const auto& [task, file] : submission.files) {
      const std::string bytes = read_file(file.copy);
      if (!seen.insert(Key().add(task).add(bytes).text()).second)
        shared_.try_emplace({task, bytes});
    }
  }
}

bool SubmissionGrader::is_timed_here(const Task& task) const {
  return gpu_ && task.runtime->uses_nvcc("bench") && policy_.speed_points.contains(task.name);
}

std::optional<double> SubmissionGrader::share_of_speed(const Task& task, const Source& source,
                                                       const Runner& run, Grade& grade) const {
  if (!gpu_ || !is_timed_here(task)) return speed_share(speed_file(grade.student), lab_, task.name);
  const Timed timed = time_task(lab_, task, source.text, *gpu_, run, scratch_);
  grade.notes.push_back(timed.account);
  return timed.share;
}

fs::path SubmissionGrader::speed_file(const Student& student) const {
  if (policy_.speed_results.empty()) return {};
  return policy_.speed_results / (folder_name(student.id) + ".json");
}

std::string SubmissionGrader::key_for(const Submission& submission) const {
  Key key = key_;
  key.add(submission.student.id).add(submission.student.name).add(join(submission.notes));
  key.add(fmt::format("{} {}", static_cast<int>(submission.obstacle), submission.late));
  for (const auto& [task, file] : submission.files) {
    key.add(task).add(file.path).add(read_file(file.copy));
  }
  for (const auto& [name, file] : submission.written) key.add(name).add(file.digest);
  if (!policy_.speed_points.empty()) key.add_stamp(speed_file(submission.student));
  return key.text();
}

SubmissionGrader::TaskOutcome SubmissionGrader::check_task(const Task& task, const fs::path& file,
                                                           const Runner& run) const {
  // Each task has a cache of its own, so that no file passes from one student to another.
  const auto cache = std::make_shared<const TemporaryFolder>(scratch_);
  const ExecutionContext execution = execution_in(*cache, run);
  TaskOutcome outcome{checker_.check_file(task, file, task.file_name(), execution), "", cache};
  hide_seed(outcome.result, seed_);
  if (outcome.result.failure || !hidden_.objects.contains(task.name)) return outcome;
  const TaskResult hidden =
      checker_.check_against(hidden_.objects.at(task.name), task, outcome.result.source, execution);
  if (hidden.failure) {
    outcome.hidden_failure = describe_failure(hidden);
    fail_on_hidden_test(outcome.result);
  }
  return outcome;
}

SubmissionGrader::TaskOutcome SubmissionGrader::check_task_once(const Task& task,
                                                                const fs::path& file,
                                                                const Runner& run) const {
  const auto found = file.empty() ? shared_.end() : shared_.find({task.name, read_file(file)});
  if (found == shared_.end()) return check_task(task, file, run);
  SharedOutcome& shared = found->second;
  const std::lock_guard lock(shared.mutex);
  // A fault of the grader is thrown, so the next student's file is tried again.
  if (!shared.outcome) shared.outcome = check_task(task, file, run);
  return *shared.outcome;
}

void SubmissionGrader::try_out(const Course& course, const Runner& run) const {
  const fs::path solutions = course.root / "solutions" / lab_.name;
  const bool solved = fs::is_directory(solutions);
  parallel_for(lab_.tasks.size(), [&](std::size_t i) {
    const Task& task = lab_.tasks[i];
    const fs::path file = (solved ? solutions : lab_.folder) / task.file_name();
    const auto [result, hidden_failure, cache] = check_task(task, file, run);
    require_voided_tests(result, policy_);
    if (gpu_ && is_timed_here(task) && result.status == TaskStatus::passed) {
      const Timed timed = time_task(lab_, task, result.source.text, *gpu_, run, scratch_);
      if (!timed.is_measured) {
        throw Error("nothing was graded, because the reference solution fails: " + timed.account);
      }
    }
    if (solved ? result.status == TaskStatus::passed : !result.tests.empty()) return;
    throw Error(fmt::format("nothing was graded, because {} itself fails{}: {}", display_path(file),
                            hidden_failure.empty() ? "" : " a hidden test",
                            hidden_failure.empty() ? describe_failure(result) : hidden_failure));
  });
}

SubmissionGrader::TaskOutcome SubmissionGrader::add_task(const Task& task,
                                                         const Submission& submission,
                                                         const Runner& run,
                                                         GradeResult& marked) const {
  const auto file = submission.files.find(task.name);
  const bool missing = file == submission.files.end();
  TaskOutcome outcome = check_task_once(task, missing ? "" : file->second.copy, run);
  const auto& [result, hidden_failure, cache] = outcome;
  TaskGrade grade = task_grade(result, policy_);
  if (!hidden_failure.empty()) grade.example = hidden_failure;
  if (missing && grade.max_score > 0) {
    if (marked.grade.status == Status::graded) marked.grade.status = Status::missing_files;
    // The task may not have counted when the work was read.
    const std::string name = "`" + task.file_name() + "` ";
    if (!contains(join(submission.notes), name)) marked.grade.notes.push_back(name + "is missing.");
  }
  if (policy_.speed_points.contains(task.name)) {
    const double points = policy_.speed_points.at(task.name);
    const bool earned_any = result.score > 0 || result.status == TaskStatus::passed;
    const std::optional<double> share =
        earned_any ? share_of_speed(task, result.source, run, marked.grade) : 0;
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
  return outcome;
}

QuestionSheet SubmissionGrader::questions_on(const std::vector<TaskOutcome>& outcomes,
                                             const Student& student, const Runner& run) const {
  if (!question_writer_) return {};
  std::vector<CheckedTask> tasks;
  tasks.reserve(outcomes.size());
  for (const auto& [result, hidden_failure, cache] : outcomes)
    tasks.push_back({lab_.task(result.name), result, execution_in(*cache, run)});
  try {
    return {question_writer_->write(student.id, tasks)};
  } catch (const std::exception& error) {
    if (is_full_disk(error.what())) throw;
    return {.fault = printable(trim(error.what()))};
  }
}

GradeResult SubmissionGrader::mark(const Submission& submission, const Runner& run) const {
  GradeResult marked{
      {.student = submission.student, .max_score = policy_.max_score(), .notes = submission.notes},
      {.lab = lab_.name,
       .title = lab_.title,
       .lab_version = lab_.version,
       .device = gpu_ ? "gpu" : "sim",
       .gpu_name = gpu_ ? gpu_->name : "",
       .where = describe_passes(lab_, gpu_)}};
  if (submission.obstacle != Obstacle::none) {
    marked.grade.status =
        submission.obstacle == Obstacle::refused ? Status::refused : Status::ambiguous;
    return marked;
  }
  for (const Voided& voided : policy_.voided)
    marked.grade.notes.push_back(voided.subject() + voided.reason);
  try {
    std::vector<TaskOutcome> outcomes;
    for (const Task& task : lab_.tasks) outcomes.push_back(add_task(task, submission, run, marked));
    marked.questions = questions_on(outcomes, submission.student, run);
  } catch (const std::exception& error) {
    if (is_full_disk(error.what())) throw;
    marked.grade.status = Status::grader_fault;
    marked.questions.fault = marked.grade.fault = printable(trim(error.what()));
    marked.grade.tasks.clear();
    marked.check.tasks.clear();
  }
  return marked;
}

}  // namespace gpulab::classroom
