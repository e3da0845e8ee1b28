#include "classroom/grade/class_grader.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "classroom/grade/gpus.hpp"
#include "classroom/grade/progress_bar.hpp"
#include "classroom/slurm/slurm_grader.hpp"
#include "sandbox/sandbox.hpp"

namespace gpulab::classroom {
using namespace tool;

ClassGrader::ClassGrader(GradingPlan plan, const fs::path& scratch)
    : plan_(std::move(plan)),
      scratch_(scratch),
      grader_(plan_.lab, plan_.policy, plan_.seed, scratch) {
  const bool can_time = plan_.lab.runtime->uses_nvcc("bench");
  const bool times_itself = plan_.options.gpu && can_time;
  if (!plan_.policy.speed_points.empty() && plan_.policy.speed_results.empty() && !times_itself) {
    throw Error(fmt::format("{} gives speed points, so it needs `speed_results`{}",
                            display_path(plan_.course_file),
                            can_time ? ", or `grade` needs --device gpu" : ""));
  }
}

// A grade from outside the sandbox never stands in for one from inside.
std::string ClassGrader::key_for(const Submission& submission) const {
  return grader_.key_for(submission) + (plan_.options.sandboxed ? "" : " without a sandbox") +
         (plan_.options.gpu ? " on a GPU" : "");
}

void ClassGrader::mark(const std::vector<Submission>& submissions,
                       const std::vector<std::size_t>& pending, const ResultsFolder& results,
                       std::vector<Grade>& grades) {
  if (pending.empty()) return;
  if (!plan_.options.sandboxed) {
    fmt::print(stderr,
               "gpulab: there is no sandbox: students' code runs with your own permissions\n");
  }
  plan_.secrets.push_back(results.path());
  std::vector<Submission> waiting(pending.size());
  for (std::size_t i = 0; i < pending.size(); ++i) waiting[i] = submissions[pending[i]];

  std::vector<Grade> marks(waiting.size());
  if (plan_.options.slurm) {
    marks = mark_on_slurm(*this, waiting, results);
  } else {
    ProgressBar progress(waiting.size());
    mark_here(waiting, true, [&](const Submission& submission, const GradeResult& marked) {
      results.store(submission, marked, key_for(submission));
      marks[&submission - waiting.data()] = marked.grade;
      progress.advance();
    });
  }
  for (std::size_t i = 0; i < pending.size(); ++i) grades[pending[i]] = marks[i];
}

void ClassGrader::mark_here(const std::vector<Submission>& submissions, bool on_trial,
                            const Receiver& receive) {
  std::vector<GpuCard> cards;
  if (plan_.options.gpu) {
    grader_.use_gpu(require_gpu(plan_.lab));
    cards = visible_gpus();
  }
  std::optional<Sandbox> sandbox;
  if (plan_.options.sandboxed) {
    std::vector<fs::path> secrets = plan_.secrets;
    secrets.insert(secrets.end(), {plan_.course.root, source_root(), build_folder(),
                                   plan_.policy.hidden_tests, plan_.course_file});
    sandbox.emplace(scratch_, secrets, plan_.lab.runtimes());
  }
  catch_stop_signals();
  const Runner confined = [&](const Command& command) {
    return sandbox ? sandbox->run(command) : run_process(command);
  };
  const Runner run = [&](Command command) {
    command.cancelled = is_stopping;
    Outcome outcome = cards.empty() ? confined(command) : run_with_gpus(cards, command, confined);
    stop_if_asked();
    return outcome;
  };
  if (on_trial) grader_.try_out(plan_.course, run);

  grader_.write_questions();
  grader_.share_identical_files(submissions);
  parallel_for(
      submissions.size(),
      [&](std::size_t i) { receive(submissions[i], grader_.mark(submissions[i], run)); },
      plan_.options.jobs > 0 ? plan_.options.jobs : processor_count());
}

GradeResult ClassGrader::fault(const Submission& submission, const std::string& reason) const {
  return grader_.mark(submission, [&](const Command&) -> Outcome { throw Error(reason); });
}

}  // namespace gpulab::classroom
