#include "classroom/slurm/slurm_grader.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/grade/progress_bar.hpp"
#include "classroom/slurm/slurm.hpp"
#include "grading/diagnosis.hpp"

namespace gpulab::classroom {
using namespace tool;
using namespace std::chrono_literals;
namespace {

/// The nodes change nothing in the build folder, so all that they need is built first.
void build_for_nodes(const GradingPlan& plan) {
  if (!plan.options.gpu) return;
  if (!can_use_gpu(plan.lab)) require_gpu(plan.lab);  // Says why.
  const Checker built(plan.lab, {.nvcc = true});
}

class Submitter {
 public:
  Submitter(const ClassGrader& grader, const std::vector<Submission>& submissions,
            const ResultsFolder& results)
      : grader_(grader),
        submissions_(submissions),
        results_(results),
        folder_(results.path() / ".slurm"),
        name_(fmt::format("gpulab-{}-{:.8}", grader.plan().lab.number(),
                          Key().add(results.path().string()).text())),
        grades_(submissions.size()),
        progress_(submissions.size()) {
    for (std::size_t i = 0; i < submissions.size(); ++i) {
      waiting_[slurm_result_name(grader.key_for(submissions[i]))] = i;
    }
  }

  std::vector<Grade> run() {
    catch_stop_signals();
    try {
      take_over();
      // A task may be cancelled or run out of time. Its students go again while that gets anywhere.
      for (std::size_t before = 0; !waiting_.empty() && waiting_.size() != before;) {
        before = waiting_.size();
        submit_waiting();
        wait_for_queue();
      }
    } catch (const Interrupted&) {
      slurm::cancel(name_);
      collect();
      throw;
    }
    if (!waiting_.empty()) give_up();
    std::error_code still_in_use;
    if (waiting_.empty()) fs::remove_all(folder_, still_in_use);
    return grades_;
  }

 private:
  /// An earlier submitter may have been killed, and its job have gone on.
  void take_over() {
    const GradingPlan& plan = grader_.plan();
    const std::string settings = grader_.key_for({}) + " " + plan.options.sbatch;
    const fs::path file = folder_ / "settings";
    if (!slurm::queue(name_).is_empty) {
      const bool is_same = fs::exists(file) && read_file(file) == settings;
      fmt::print(stderr, "gpulab: {}\n",
                 is_same ? "waiting for an earlier run's Slurm job"
                         : "cancelling an earlier run's Slurm job, which had other settings");
      if (!is_same) slurm::cancel(name_);
      wait_for_queue();
    }
    collect();
    fs::remove_all(folder_);
    write_file(file, settings);
  }

  void submit_waiting() {
    const GraderOptions& options = grader_.plan().options;
    std::vector<Submission> submissions;
    for (const std::size_t i : waiting_in_order()) submissions.push_back(submissions_[i]);
    std::size_t tasks = std::clamp<std::size_t>(slurm::largest_array(), 1, submissions.size());
    if (options.jobs > 0) tasks = std::min<std::size_t>(tasks, options.jobs);

    const fs::path folder = folder_ / fmt::format("job-{}", ++jobs_);
    write_slurm_plan(grader_, submissions, tasks, folder);
    job_ = {.name = name_,
            .folder = folder,
            .command = {build_folder() / "bin/gpulab-classroom", "slurm-task", folder},
            .tasks = tasks,
            .gpu = options.gpu,
            .sbatch_options = options.sbatch};
    stop_if_asked();
    const std::string id = slurm::submit(job_);
    fmt::print(stderr, "gpulab: Slurm job {} grades {}{} in {}\n", id,
               plural(submissions.size(), "student"), jobs_ > 1 ? " whose task was lost," : "",
               plural(tasks, "task"));
  }

  std::vector<std::size_t> waiting_in_order() const {
    std::vector<std::size_t> places;
    for (const auto& [name, place] : waiting_) places.push_back(place);
    std::ranges::sort(places);
    return places;
  }

  /// Slurm is asked less and less often, since it serves everyone.
  void wait_for_queue() {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point started = Clock::now();
    Clock::time_point answered = started;
    std::string reason;
    for (Clock::time_point next = started;; std::this_thread::sleep_for(200ms)) {
      stop_if_asked();
      collect();
      if (Clock::now() < next) continue;
      next = Clock::now() + std::clamp<Clock::duration>((Clock::now() - started) / 20, 500ms, 20s);
      try {
        const slurm::Queue queue = slurm::queue(name_);
        if (queue.is_empty) break;
        answered = Clock::now();
        if (answered - started > 5s && !queue.reason.empty() && queue.reason != reason) {
          reason = queue.reason;
          fmt::print(stderr, "gpulab: the job waits in Slurm's queue: {}\n", reason);
        }
      } catch (const Error& error) {
        if (Clock::now() - answered < 10min) continue;
        throw Error(fmt::format("{}\nRun the same command to resume the job.", error.what()));
      }
    }
    write_file(folder_ / "done/.seen", "");  // This makes NFS look at the folder afresh.
    collect();
  }

  void collect() {
    std::vector<fs::path> finished;
    std::error_code none_yet;
    for (const fs::path& path : fs::directory_iterator(folder_ / "done", none_yet)) {
      if (waiting_.contains(path.filename())) finished.push_back(path);
    }
    for (const fs::path& path : finished) {
      const std::size_t i = waiting_.at(path.filename());
      const std::optional<Grade> grade = results_.adopt(path, submissions_[i].student);
      fs::remove_all(path);
      if (!grade) continue;
      grades_[i] = *grade;
      waiting_.erase(path.filename());
      progress_.advance();
    }
  }

  /// For the students of a job that got nowhere.
  void give_up() {
    const fs::path error = job_.folder / slurm_error_file;
    if (waiting_.size() == submissions_.size() && fs::exists(error)) throw Error(read_file(error));
    std::size_t place = 0;
    for (const std::size_t i : waiting_in_order()) {
      const fs::path log = job_.log(place++ % job_.tasks);
      const GradeResult marked = grader_.fault(
          submissions_[i],
          fs::exists(log)
              ? fmt::format("its Slurm task ended with no result. {} says:\n{}", display_path(log),
                            output_tail(read_file(log)))
              : "its Slurm task left no log. It was cancelled, or its node does not see --out.");
      results_.store(submissions_[i], marked, grader_.key_for(submissions_[i]));
      grades_[i] = marked.grade;
    }
  }

  const ClassGrader& grader_;
  const std::vector<Submission>& submissions_;
  const ResultsFolder& results_;
  fs::path folder_;
  std::string name_;
  std::map<std::string, std::size_t> waiting_;  ///< By the name that its result will have.
  std::vector<Grade> grades_;
  ProgressBar progress_;
  slurm::Job job_;  ///< The latest.
  int jobs_ = 0;
};

}  // namespace

std::vector<Grade> mark_on_slurm(const ClassGrader& grader,
                                 const std::vector<Submission>& submissions,
                                 const ResultsFolder& results) {
  build_for_nodes(grader.plan());
  return Submitter(grader, submissions, results).run();
}

}  // namespace gpulab::classroom
