// Tests of what a task does when a call fails.
#include "current_case.hpp"
#include "device.hpp"
#include "gpulab/harness/opencl.hpp"
#include "watch.hpp"

namespace harness::opencl {
namespace {

struct Outcome {
  FaultInjection injection;
  std::optional<std::string> thrown;
  std::vector<Object> leaks;
};

Outcome run_with_fault(Call task, int calls_to_go, std::optional<Call> clean_up = {}) {
  if (state().simulator == nullptr) give_up("the test makes calls fail, which needs the simulator");
  ++current_case().record.assertions;
  Outcome outcome;
  state().injection = FaultInjection{calls_to_go};
  const std::optional<Failure> failure = call_and_wait([&] {
    try {
      task();
    } catch (const gpulab::NotStarted&) {
      throw;
    } catch (const std::exception& error) {
      outcome.thrown = error.what();
      state().simulator->restart();  // Its commands may use memory that it has freed.
      if (clean_up) (*clean_up)();
    }
  });
  outcome.injection = *std::exchange(state().injection, std::nullopt);
  outcome.leaks = take_leaks();
  if (failure) fail(*failure);
  return outcome;
}

[[noreturn]] void fail_at(const CallSite& site, const std::string& message, const char* advice) {
  Failure failure{"unchecked-error", message, {advice}, task_file()};
  for (const Place& place : site.places("")) failure.line = place.line;
  fail(failure);
}

}  // namespace

void expect_every_failure_noticed(Call task, std::optional<Call> clean_up) {
  take_leaks();  // What earlier runs made is not leaked by a failure.
  std::vector<Object> leaks;
  for (int calls = 0;; ++calls) {
    const Outcome outcome = run_with_fault(task, calls, clean_up);
    if (outcome.injection.spoiled_call.empty()) break;
    leaks.insert(leaks.end(), outcome.leaks.begin(), outcome.leaks.end());
    if (outcome.thrown) continue;
    fail_at(
        outcome.injection.site,
        "the test made " + outcome.injection.spoiled_call + " fail, and the task ignored the error",
        "Give the status of each call to gpulab::opencl::check(), which throws.");
  }
  if (!clean_up || leaks.empty()) return;
  report_finding({"leak-on-error", "when a call fails, what was made before it is never released",
                  "This costs no points. Release it in a destructor, or catch the exception, "
                  "release it, and throw again.",
                  places_of(leaks), false});
}

void expect_build_log_in_exception(Call task) {
  const Outcome outcome = run_with_fault(task, -1);
  if (outcome.thrown && outcome.thrown->find(spoiled_build_mark) != std::string::npos) return;
  fail_at(
      outcome.injection.site,
      "the test broke the kernel on purpose, and no exception contained the whole build log",
      "If the build fails, fetch CL_PROGRAM_BUILD_LOG with clGetProgramBuildInfo, and throw a "
      "std::runtime_error with all of that text. A log can be long, so ask for its length first.");
}

}  // namespace harness::opencl
