// Grades one submission, by the path that `check` takes.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>

#include "classroom/grade/grade.hpp"
#include "classroom/grade/hidden_tests.hpp"
#include "classroom/import/submission.hpp"
#include "classroom/marks/course_file.hpp"
#include "classroom/questions/question_writer.hpp"
#include "grading/checker.hpp"

namespace gpulab::classroom {

struct GradeResult {
  Grade grade;
  tool::CheckResult check;  ///< Fit for the student to see.
  QuestionSheet questions = {};
};

/// Whether an Error's message says that the grader itself could not write for lack of room.
bool is_full_disk(const std::string& message);

/// Its functions may be called from several threads.
class SubmissionGrader {
 public:
  /// Builds the lab's tests, and compiles the hidden ones into `scratch`.
  SubmissionGrader(const tool::Lab& lab, const LabPolicy& policy, std::uint32_t seed,
                   const fs::path& scratch);

  /// From now on, a task must pass its tests on this GPU too, and a CUDA task with speed points is
  /// timed on it. The keys stay as they are.
  void use_gpu(const tool::Gpu& gpu);

  /// From now on, a task's file that several of these have, byte for byte, is checked only once.
  /// No other thread may be marking.
  void share_identical_files(const std::vector<Submission>& submissions);

  /// From now on, a result has questions on the student's code. They change no grade.
  void write_questions() { question_writer_.emplace(lab_); }

  /// Changes whenever anything does that the student's grade or feedback depends on.
  std::string key_for(const Submission& submission) const;

  /// Throws an Error unless the reference solution passes, or, in a course without solutions, the
  /// skeleton compiles. Otherwise a faulty sandbox or hidden test would fail the whole class.
  void try_out(const tool::Course& course, const tool::Runner& run) const;

  /// A fault of the grader becomes the grade's status. Only a full disk is thrown.
  GradeResult mark(const Submission& submission, const tool::Runner& run) const;

 private:
  struct TaskOutcome {
    tool::TaskResult result;
    std::string hidden_failure = {};
    std::shared_ptr<const tool::TemporaryFolder> cache = {};  ///< It holds the task's program.
  };

  struct SharedOutcome {
    std::mutex mutex;
    std::optional<TaskOutcome> outcome;
  };

  /// Nothing in the outcome depends on whose the file is, or on where it lies.
  TaskOutcome check_task(const tool::Task& task, const fs::path& file,
                         const tool::Runner& run) const;
  TaskOutcome check_task_once(const tool::Task& task, const fs::path& file,
                              const tool::Runner& run) const;
  TaskOutcome add_task(const tool::Task& task, const Submission& submission,
                       const tool::Runner& run, GradeResult& marked) const;
  QuestionSheet questions_on(const std::vector<TaskOutcome>& outcomes, const Student& student,
                             const tool::Runner& run) const;
  bool is_timed_here(const tool::Task& task) const;

  /// Nothing, if the task is yet to be timed.
  std::optional<double> share_of_speed(const tool::Task& task, const tool::Source& source,
                                       const tool::Runner& run, Grade& grade) const;
  fs::path speed_file(const Student& student) const;

  tool::Lab lab_;
  LabPolicy policy_;
  fs::path scratch_;
  std::uint32_t seed_;
  tool::Checker checker_;
  HiddenTests hidden_;
  tool::Key key_;
  std::optional<tool::Gpu> gpu_ = {};
  std::optional<QuestionWriter> question_writer_ = {};
  /// By the task's name and the file's bytes.
  mutable std::map<std::pair<std::string, std::string>, SharedOutcome> shared_;
};

}  // namespace gpulab::classroom
