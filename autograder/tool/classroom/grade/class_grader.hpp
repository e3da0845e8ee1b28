// Grades those of a class who have no grade yet.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "classroom/grade/results_folder.hpp"
#include "classroom/grade/stopping.hpp"

namespace gpulab::classroom {

/// Where and how students' code runs.
struct GraderOptions {
  int jobs = 0;  ///< Students at once. Zero: as many as there is room for.
  bool sandboxed = true;
  bool gpu = false;
  bool slurm = false;
  std::string sbatch = {};  ///< More options for sbatch.
};

/// All that decides a mark, beside the student's own files.
struct GradingPlan {
  tool::Course course;
  tool::Lab lab;
  fs::path course_file;  ///< It may be empty. Slurm's tasks read it for themselves.
  LabPolicy policy;
  std::uint32_t seed = 0;
  GraderOptions options = {};
  /// What students' code must not see. The course and the hidden tests need no mention.
  std::vector<fs::path> secrets = {};
};

class ClassGrader {
 public:
  /// Builds what the lab needs. `scratch` is a folder that outlives this.
  ClassGrader(GradingPlan plan, const fs::path& scratch);

  /// As SubmissionGrader::key_for(), and it changes with the options that matter too.
  std::string key_for(const Submission& submission) const;

  /// For each i in `pending`, stores the result of submissions[i] in `results` and sets grades[i].
  /// It may throw Interrupted.
  void mark(const std::vector<Submission>& submissions, const std::vector<std::size_t>& pending,
            const ResultsFolder& results, std::vector<Grade>& grades);

  using Receiver = std::function<void(const Submission&, const GradeResult&)>;

  /// Marks on this machine. `receive` may be called from several threads. `on_trial` is for a
  /// machine on which the reference solution is yet to pass.
  void mark_here(const std::vector<Submission>& submissions, bool on_trial,
                 const Receiver& receive);

  /// The verdict for a student whom the grader failed.
  GradeResult fault(const Submission& submission, const std::string& reason) const;

  const GradingPlan& plan() const { return plan_; }

 private:
  GradingPlan plan_;
  fs::path scratch_;
  SubmissionGrader grader_;
};

}  // namespace gpulab::classroom
