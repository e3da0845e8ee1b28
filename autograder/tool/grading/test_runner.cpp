#include "grading/test_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <random>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "grading/budgets.hpp"
#include "grading/diagnosis.hpp"
#include "grading/events.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::tool {
namespace fs = std::filesystem;
namespace {

/// Everything that one run of a test left behind.
struct Evidence {
  std::optional<Record> record;
  Events events;
  std::string output;
  std::optional<Failure> bad_ending = {};
  std::vector<Attachment> attachments = {};
};

Limits limits_for(const Lab& lab, bool large) {
  // Wall time counts only while the program sleeps, so the machine's load cannot use it up.
  return {.cpu_seconds = lab.time_limit * (large ? 10 : 1),
          .wall_seconds = 10.0 + 5.0 * lab.time_limit,
          .output_bytes = std::size_t{1} << 20,
          .memory_bytes = std::size_t{2} << 30,
          .file_bytes = std::size_t{256} << 20};
}

Evidence read_evidence(const fs::path& folder, const Task& task) {
  const auto read = [&](const char* name) {
    return fs::exists(folder / name) ? read_file(folder / name) : std::string();
  };
  Evidence evidence{parse_record(read("record")), parse_events(read("events")), read("output")};
  for (const std::string& name : task.runtime->attachments) {
    if (fs::exists(folder / name)) evidence.attachments.push_back({name, read_file(folder / name)});
  }
  return evidence;
}

std::string new_secret() {
  std::random_device random;
  return fmt::format("{:x}{:x}{:x}", random(), random(), random());
}

/// Keeps the record only if the harness signed it: see sign_result.hpp there.
void verify_signature(const fs::path& record, const std::string& secret) {
  if (!fs::exists(record)) return;
  const std::vector<std::string> lines = split_lines(read_file(record));
  const bool is_signed =
      lines.size() == 2 && lines[1] == std::to_string(std::hash<std::string>{}(secret + lines[0]));
  write_file(record, is_signed ? lines[0] : "");
}

/// Only atomics let the order of blocks and warps change what race-free code does.
bool counts_depend_on_order(const Events& events) {
  return std::any_of(events.sections.begin(), events.sections.end(), [](const Section& section) {
    return count_of(section.counters, "global_atomics") > 0 ||
           count_of(section.counters, "shared_atomics") > 0;
  });
}

struct TestJob {
  const Lab& lab;
  const Task& task;
  const Program& program;
  std::size_t index;
  std::uint32_t seed;
  const ExecutionContext& execution;
  std::function<bool()> cancelled;
  bool large;
  bool first_try = false;

  Command command(const fs::path& folder, bool shuffled) const {
    using Value = std::optional<std::string>;
    Command command{
        .arguments = {program.path, "--case", std::to_string(index), "--seed", std::to_string(seed),
                      "--record", folder / "record"},
        .folder = folder,
        .environment = {{"GPULAB_SIM_EVENTS", folder / "events"},
                        {"GPULAB_SIM_LAUNCHES", Value()},
                        {"GPULAB_SIM_FAST", large ? Value("1") : Value()},
                        {"GPULAB_SIM_SEED", shuffled ? Value(std::to_string(seed)) : Value()},
                        {"GPULAB_SIM_MAX_STEPS", std::to_string(lab.max_steps * (large ? 50 : 1))},
                        {"GPULAB_EVENTS", folder / "events"},
                        {"GPULAB_PASS", program.pass.suite},
                        {"GPULAB_TASK_FILE", task.file_name()},
                        {"GPULAB_SECRET_FILE", folder / "secret"},
                        {"GPULAB_BACKTRACE_FILE", folder / "stack"}},
        .limits = limits_for(lab, large),
        .cancelled = cancelled,
        .inputs = {program.path},
        .outputs = {"record", "stack"},
        .journal = "events",
        .allowances = task.runtime->allowances};
    if (first_try) command.arguments.emplace_back("--first-try");
    command.allowances.gpu = program.pass.gpu;
    for (const std::string& name : task.runtime->attachments) command.outputs.push_back(name);
    Placeholders placeholders = task.runtime->placeholders();
    placeholders["cache"] = {execution.tools_cache};
    for (const std::string& setting : expand(program.pass.environment, placeholders)) {
      const std::size_t equals = setting.find('=');
      command.environment[setting.substr(0, equals)] = setting.substr(equals + 1);
    }
    return command;
  }

  void copy_inputs(const fs::path& folder) const {
    write_file(folder / task.file_name(), program.source);
    for (const std::string& name : lab.files)
      write_file(folder / name, read_file(lab.folder / name));
  }

  Failure explain(const Outcome& outcome, const fs::path& folder) const {
    Failure failure = ending_failure(outcome, limits_for(lab, large));
    if (outcome.ending == Ending::cancelled) return failure;
    require_not_killed(outcome);
    if (const auto line =
            last_line(program.path, folder / "stack", {task.file_name()}, execution.run)) {
      failure.locations.push_back(*line);
    } else if (outcome.ending == Ending::exited && outcome.code == 2 && !outcome.output.empty()) {
      // This is how the harness says that the lab or the machine is at fault.
      throw Error(fmt::format("test {} of {} could not be run:\n{}", index + 1, task.name,
                              output_tail(outcome.output)));
    }
    return failure;
  }

  /// `shuffled` lets the seed order the simulator's blocks and warps.
  Evidence run(bool shuffled) const {
    std::optional<Evidence> fresh;
    const Key key = Key(program.key)
                        .add(fmt::format("test {} {} {} {} {}", index, seed, shuffled,
                                         lab.max_steps, lab.time_limit))
                        .add(first_try ? "first try" : "")
                        .add(program.pass.name)
                        .add(join(program.pass.environment));
    const fs::path kept = execution.cache.get(key, [&](const fs::path& folder) {
      const std::string secret = new_secret();
      write_file(folder / "secret", secret);
      copy_inputs(folder);
      const Outcome outcome = execution.run(command(folder, shuffled));
      verify_signature(folder / "record", secret);
      write_file(folder / "output", output_tail(outcome.output));
      fresh = read_evidence(folder, task);
      if (!fresh->record || fresh->record->status == TestStatus::failed) require_room(folder);
      if (!fresh->record || outcome.ending != Ending::exited) {
        fresh->bad_ending = explain(outcome, folder);
      }
      // No run is repeatable if a limit or a signal cut it short.
      return program.pass.repeatable && !fresh->bad_ending;
    });
    return fresh ? *fresh : read_evidence(kept, task);
  }
};

/// Picks the cause over its symptoms: a race before the wrong sum that it led to, but the wrong sum
/// before a leak, which a test that stopped early may have caused.
TestResult judge(const Task& task, const Evidence& evidence) {
  const auto failed = [&](std::optional<Failure> failure) {
    if (failure) failure->attachments = evidence.attachments;
    return TestResult{.status = TestStatus::failed, .failure = failure, .output = evidence.output};
  };
  std::optional<Failure> leak;
  for (const Finding& finding : evidence.events.findings) {
    if (!finding.is_error() && !contains(task.counted_warnings, finding.kind)) continue;
    if (finding.kind != "leak") return failed(failure_from(finding));
    if (!leak) leak = failure_from(finding);
  }
  if (evidence.bad_ending || !evidence.record) return failed(evidence.bad_ending);
  if (evidence.record->status == TestStatus::failed) return failed(evidence.record->failure);
  if (evidence.record->status == TestStatus::passed && leak) return failed(leak);
  return {.status = evidence.record->status};
}

TestRun run_test(const TestJob& job) {
  // A cheap first try can pass a large test, but only the whole test can fail it.
  if (job.large && !job.first_try && !job.program.pass.gpu) {
    TestJob first = job;
    first.first_try = true;
    if (TestRun run = run_test(first); run.result.status == TestStatus::passed) return run;
  }
  Evidence evidence = job.run(true);
  TestResult result = judge(job.task, evidence);
  // Budgets must come out the same for every seed.
  if (result.status == TestStatus::passed && job.program.pass.shuffled &&
      counts_depend_on_order(evidence.events)) {
    evidence = job.run(false);
    result = judge(job.task, evidence);
  }
  if (result.status == TestStatus::not_started) return {result};
  if (job.large && result.failure && result.failure->advice.empty() &&
      result.failure->kind != "timeout") {
    result.failure->advice =
        "The smaller tests pass, so look for a limit on size: a float that holds a size, an index "
        "or a count (it is exact only up to 16,777,216), a 16-bit integer, or an array or grid of "
        "fixed size.";
  }
  if (job.program.pass.gpu) evidence.events.sections.clear();
  return {result, evidence.events.findings, evidence.events.sections};
}

bool misses_required_budget(const Task& task, const std::vector<TestRun>& runs) {
  for (const TestRun& run : runs) {
    for (const Section& section : run.sections) {
      for (const Budget& budget : task.budgets) {
        const bool applies = budget.section.empty() || budget.section == section.name;
        if (budget.required && applies && !assess_budget(budget, {section}).met) return true;
      }
    }
  }
  return false;
}

}  // namespace

Command prepare_test(const Lab& lab, const Task& task, const Program& program, std::size_t index,
                     const std::string& name, std::uint32_t seed, const fs::path& folder,
                     const ExecutionContext& execution) {
  const TestJob job{lab, task, program, index, seed, execution, {}, is_large(name)};
  job.copy_inputs(folder);
  return job.command(folder, true);
}

std::vector<TestRun> run_tests(const Lab& lab, const Task& task, const Program& program,
                               const std::vector<std::string>& names,
                               const std::vector<std::string>& voided, std::uint32_t seed,
                               const ExecutionContext& execution) {
  std::vector<TestRun> runs(names.size());
  std::atomic<std::size_t> first_failure = names.size();
  const auto run_one = [&](std::size_t index) {
    const auto too_late = [&first_failure, index] { return index > first_failure; };
    if (too_late() || contains(voided, names[index])) return;
    runs[index] =
        run_test({lab, task, program, index, seed, execution, too_late, is_large(names[index])});
    if (runs[index].result.status == TestStatus::passed) return;
    std::size_t known = first_failure;
    while (index < known && !first_failure.compare_exchange_weak(known, index)) continue;
  };
  const auto run_range = [&](std::size_t begin, std::size_t end) {
    parallel_for(
        end - begin, [&](std::size_t i) { run_one(begin + i); },
        execution.parallel_tests ? processor_count() : 1);
  };
  const std::size_t first_large =
      std::find_if_not(names.rbegin(), names.rend(), is_large).base() - names.begin();
  run_range(0, first_large);
  // Such a task earns nothing anyway, and may be far too slow for a large input.
  if (!misses_required_budget(task, runs)) run_range(first_large, names.size());
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (index > first_failure) runs[index] = {};
    runs[index].result.name = names[index];
    runs[index].result.device = program.pass.name;
    runs[index].result.where = program.pass.where;
  }
  return runs;
}

}  // namespace gpulab::tool
