// What runs on Gradescope: one submission, by the path that `grade` takes.
#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/gradescope/bundle.hpp"
#include "classroom/gradescope/report.hpp"
#include "classroom/gradescope/temporary_user.hpp"
#include "classroom/import/class_export.hpp"
#include "sandbox/sandbox.hpp"

namespace gpulab::classroom::gradescope {
using namespace tool;
namespace {

using Clock = std::chrono::steady_clock;

constexpr int own_megabytes = 96;  ///< For the grader, sandbox-init and Gradescope's own programs.

/// Not a std::exception, so that the marker does not take it for a fault.
struct OutOfTime {};

/// While it lives, the tool's parallel loops take turns. A container sees all of its host's
/// processors, but has memory for one compiler.
class OneProcessor {
 public:
  OneProcessor() {
    sched_getaffinity(0, sizeof all_, &all_);
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(std::max(sched_getcpu(), 0), &one);
    sched_setaffinity(0, sizeof one, &one);
  }
  ~OneProcessor() { sched_setaffinity(0, sizeof all_, &all_); }
  OneProcessor(const OneProcessor&) = delete;
  OneProcessor& operator=(const OneProcessor&) = delete;

 private:
  cpu_set_t all_ = {};
};

/// Closes to other users all that a student must not see, and returns it.
std::vector<fs::path> lock_secrets(const fs::path& source) {
  const fs::path home = source.parent_path();
  std::vector<fs::path> secrets = {
      source / "private",  source / course_folder / "labs",   source / course_folder / "solutions",
      home / "submission", home / "submission_metadata.json", home / "results"};
  std::erase_if(secrets, [](const fs::path& path) { return !fs::exists(path); });
  using enum fs::perms;
  for (const fs::path& path : secrets) {
    fs::permissions(path, group_all | others_all, fs::perm_options::remove);
  }
  for (const fs::path& path : {home, source}) {
    fs::permissions(path, group_write | others_write, fs::perm_options::remove);
    fs::permissions(path, others_exec, fs::perm_options::add);
  }
  return secrets;
}

class Autograder {
 public:
  explicit Autograder(const fs::path& source)
      : source_(source),
        settings_(Settings::load(source / settings_file)),
        course_{source / course_folder},
        lab_(course_.find_lab(settings_.lab)),
        policy_(load_policy(source / course_file, course_, lab_)),
        scratch_(fs::canonical(fs::temp_directory_path())) {
    lab_ = only_tasks(lab_, policy_.points);
    fs::current_path(course_.root);  // Then feedback names files as a student's copy has them.
  }

  void prove() {
    const SubmissionGrader grader = set_up(settings_.seed);
    {
      const OneProcessor in_turn;
      grader.try_out(course_, runner(Clock::time_point::max()));
    }
    fmt::print("gpulab: the reference solution of {} passes, {}\n", lab_.name, confinement());
  }

  /// Saves the report after each step, so that it is whole whenever this is killed.
  void grade(Report& report, const fs::path& file) {
    const Submission submission = read_submission();
    report.notes = submission.notes;
    for (const Voided& each : policy_.voided) report.notes.push_back(each.subject() + each.reason);
    if (submission.obstacle != Obstacle::none) {
      report.notes.emplace_back("Nothing was graded. Hand in one file for each task, and no more.");
      return;
    }
    for (const Task& task : lab_.tasks) {
      report.tasks.push_back({.name = task.name + ": " + task.title,
                              .max_score = policy_.points.at(task.name),
                              .output = "Not graded: the autograder stopped before this task. "
                                        "Please tell the course's staff."});
    }
    report.save(file);
    const std::uint32_t seed = seed_for(submission);
    const SubmissionGrader grader = set_up(seed);
    report.seed = seed;
    report.confinement = confinement();
    // A task that a busy machine kept from ending in its share gets the time that the others left.
    for (const bool is_last_try : {false, true}) {
      for (std::size_t i = 0; i < lab_.tasks.size(); ++i) {
        if (report.tasks[i].is_graded) continue;
        const Clock::time_point deadline = deadline_for(is_last_try ? lab_.tasks.size() - 1 : i);
        mark_task(grader, submission, i, seed, deadline, report.tasks[i]);
        report.save(file);
      }
    }
  }

 private:
  SubmissionGrader set_up(std::uint32_t seed) {
    const OneProcessor in_turn;
    SubmissionGrader grader(lab_, policy_, seed, scratch_.path());
    const std::vector<fs::path> secrets = lock_secrets(source_);
    try {
      sandbox_.emplace(scratch_.path(), secrets, lab_.runtimes());
    } catch (const Error& error) {
      if (geteuid() != 0 || is_full_disk(error.what())) throw;
      fmt::print("gpulab: there is no sandbox:{}\n", split_lines(error.what()).at(1));
      user_.emplace(secrets);
    }
    return grader;
  }

  const char* confinement() const {
    return sandbox_ ? "in a sandbox" : "as a user without privileges";
  }

  Runner runner(Clock::time_point deadline) const {
    return [this, deadline](Command command) {
      command.cancelled = [deadline] { return Clock::now() > deadline; };
      const std::size_t most = std::size_t(settings_.megabytes - own_megabytes) << 20;
      std::size_t& limit = command.limits.memory_bytes;
      limit = limit > 0 ? std::min(limit, most) : most;
      Outcome outcome = sandbox_ ? sandbox_->run(command) : user_.value().run(command);
      if (outcome.ending == Ending::cancelled) throw OutOfTime();
      return outcome;
    };
  }

  /// The whole of submission/ is one student's.
  Submission read_submission() const {
    const fs::path folder = source_.parent_path() / "submission";
    if (!fs::is_directory(folder)) throw Error("there is no folder " + folder.string());
    if (fs::is_empty(folder)) return {.student = {}, .notes = {"No file was handed in."}};
    const std::vector<MappingRule> rules = {{"the submission", "*", {"student", ""}}};
    return read_export(folder, lab_, Platform::folders, rules, scratch_.path() / "class")
        .submissions.at(0);
  }

  /// The same files get the same inputs, and a changed file gets new ones. So feedback may show
  /// the seed: it is of no use to the next submission.
  std::uint32_t seed_for(const Submission& submission) const {
    Key key = Key().add(std::to_string(settings_.seed));
    for (const auto& [task, file] : submission.files) key.add(task).add(file.digest);
    return std::stoul(key.text().substr(0, 8), nullptr, 16);
  }

  /// Gradescope gives nothing to a run that overruns. A slow task must also leave the later ones
  /// a little time each.
  Clock::time_point deadline_for(std::size_t task) const {
    const double later = static_cast<double>(lab_.tasks.size() - 1 - task);
    const double share = 0.95 - 0.4 * later / static_cast<double>(lab_.tasks.size());
    return started_ + std::chrono::milliseconds(std::lround(1000 * share * settings_.seconds));
  }

  void mark_task(const SubmissionGrader& grader, Submission submission, std::size_t task,
                 std::uint32_t seed, Clock::time_point deadline, TaskReport& report) const {
    std::erase_if(submission.files,
                  [&](auto& file) { return file.first != lab_.tasks[task].name; });
    try {
      GradeResult marked = grader.mark(submission, runner(deadline));
      if (marked.grade.status == Status::grader_fault) {
        // Its words may be a hidden test's, so only the staff's log has them.
        fmt::print("gpulab: {}: {}\n", lab_.tasks[task].name, marked.grade.fault);
        report.output =
            "Not graded: the autograder failed on this task, or ran out of memory. If `check` "
            "passes it, please tell the course's staff.";
        return;
      }
      const std::string& verdict = marked.grade.tasks[task].verdict;
      if (verdict == "hidden-test") {
        fmt::print("gpulab: {}: {}\n", lab_.tasks[task].name, marked.grade.tasks[task].example);
      }
      report = task_report(marked, task, course_, seed);
      if (verdict == "out-of-memory") {
        report.output += fmt::format("\nHere the limit is lower: {} MiB.\n",
                                     settings_.megabytes - own_megabytes);
      }
    } catch (const OutOfTime&) {
      report.output = fmt::format(
          "Not graded: it ran out of its share of the {} s that a submission has here. If `check` "
          "passes it, the machine was too busy.",
          settings_.seconds);
    }
  }

  Clock::time_point started_ = Clock::now();
  fs::path source_;
  Settings settings_;
  Course course_;
  Lab lab_;
  LabPolicy policy_;
  TemporaryFolder scratch_;
  std::optional<Sandbox> sandbox_;
  std::optional<TemporaryUser> user_;
};

}  // namespace

int prepare(const fs::path& source) {
  prepare_lab(Course{source / course_folder}.find_lab(Settings::load(source / settings_file).lab));
  Autograder(source).prove();
  return 0;
}

int grade(const fs::path& source) {
  setenv("GPULAB_PREBUILT", "1", 1);
  const fs::path file = source.parent_path() / "results/results.json";
  Report report;
  try {
    Autograder(source).grade(report, file);
  } catch (const std::exception& error) {
    fmt::print("gpulab: {}\n", error.what());
    report.notes.emplace_back(
        "The autograder failed, so this is not your score. Please tell the course's staff.");
  }
  report.save(file);
  return 0;
}

}  // namespace gpulab::classroom::gradescope
