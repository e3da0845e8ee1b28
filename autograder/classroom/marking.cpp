#include "classroom/marking.hpp"

#include <fmt/format.h>

#include "classroom/progress_bar.hpp"
#include "classroom/sandbox.hpp"

namespace gpulab::classroom {
using namespace grading;
namespace fs = std::filesystem;

MarkingOptions marking_options(const std::map<std::string, std::string>& given) {
  return {.jobs = given.contains("jobs") ? std::stoi(given.at("jobs")) : 0,
          .sandboxed = !given.contains("no-sandbox")};
}

Marking::Marking(MarkingPlan plan, const fs::path& scratch)
    : plan_(std::move(plan)),
      scratch_(scratch),
      marker_(plan_.lab, plan_.policy, plan_.seed, scratch) {}

// A grade from outside the sandbox never stands in for one from inside.
std::string Marking::key_for(const Submission& submission) const {
  return marker_.key_for(submission) + (plan_.options.sandboxed ? "" : " without a sandbox");
}

void Marking::mark(const std::vector<Submission>& submissions,
                   const std::vector<std::size_t>& pending, const ResultsFolder& results,
                   std::vector<Grade>& grades) {
  if (pending.empty()) return;
  std::optional<Sandbox> sandbox;
  if (plan_.options.sandboxed) {
    std::vector<fs::path> secrets = plan_.secrets;
    secrets.insert(secrets.end(), {plan_.course.root, source_root(), build_folder(), results.path(),
                                   plan_.policy.hidden_tests, plan_.course_file});
    sandbox.emplace(scratch_, secrets);
  } else {
    fmt::print(stderr, "gpulab: there is no sandbox: students' code runs with your own rights\n");
  }
  catch_stop_signals();
  const Runner run = [&](Command command) {
    command.cancelled = is_stopping;
    Outcome outcome = sandbox ? sandbox->run(command) : run_process(command);
    stop_if_asked();
    return outcome;
  };
  marker_.try_out(plan_.course, run);

  ProgressBar progress(pending.size());
  const auto grade_one = [&](std::size_t i) {
    const Submission& submission = submissions[pending[i]];
    const Marked marked = marker_.mark(submission, run);
    results.store(submission, marked, key_for(submission));
    grades[pending[i]] = marked.grade;
    progress.advance();
  };
  parallel_for(pending.size(), grade_one,
               plan_.options.jobs > 0 ? plan_.options.jobs : processor_count());
}

}  // namespace gpulab::classroom
