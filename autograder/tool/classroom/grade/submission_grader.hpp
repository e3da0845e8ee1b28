// Grades one submission, by the path that `check` takes.
#pragma once

#include <cstdint>
#include <filesystem>

#include "classroom/course_file.hpp"
#include "classroom/grade.hpp"
#include "classroom/hidden_tests.hpp"
#include "classroom/submission.hpp"
#include "grading/checker.hpp"

namespace gpulab::classroom {

struct Marked {
  Grade grade;
  grading::CheckResult check;  ///< Fit for the student to see.
};

/// Whether an Error's message says that the grader itself could not write for lack of room.
bool is_full_disk(const std::string& message);

/// Its functions may be called from several threads.
class Marker {
 public:
  /// Builds the lab's tests, and compiles the hidden ones into `scratch`.
  Marker(const grading::Lab& lab, const LabPolicy& policy, std::uint32_t seed,
         const std::filesystem::path& scratch);

  /// From now on, a task must pass its tests on this GPU too, and a CUDA task with speed points is
  /// timed on it. The keys stay as they are.
  void use_gpu(const grading::Gpu& gpu);

  /// Changes whenever anything does that the student's grade or feedback depends on.
  std::string key_for(const Submission& submission) const;

  /// Throws an Error unless the reference solution passes, or, in a course without solutions, the
  /// skeleton compiles. Otherwise a faulty sandbox or hidden test would fail the whole class.
  void try_out(const grading::Course& course, const grading::Runner& run) const;

  /// A fault of the grader becomes the grade's status. Only a full disk is thrown.
  Marked mark(const Submission& submission, const grading::Runner& run) const;

 private:
  struct TaskOutcome {
    grading::TaskResult result;
    std::string hidden_failure = {};
  };

  TaskOutcome check_task(const grading::Task& task, const std::filesystem::path& file,
                         const grading::Runner& run) const;
  void add_task(const grading::Task& task, const Submission& submission, const grading::Runner& run,
                Marked& marked) const;
  bool is_timed_here(const grading::Task& task) const;

  /// Nothing, if the task is yet to be timed.
  std::optional<double> share_of_speed(const grading::Task& task, const grading::Source& source,
                                       const grading::Runner& run, Grade& grade) const;
  std::filesystem::path speed_file(const Student& student) const;

  grading::Lab lab_;
  LabPolicy policy_;
  std::filesystem::path scratch_;
  std::uint32_t seed_;
  grading::Checker checker_;
  HiddenTests hidden_;
  grading::Key key_;
  std::optional<grading::Gpu> gpu_ = {};
};

}  // namespace gpulab::classroom
