#include "bench/bench_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "bench/wording.hpp"
#include "grading/diagnosis.hpp"
#include "grading/pasted_text.hpp"
#include "reports/bench_json.hpp"

namespace gpulab::benchmarking {
using namespace tool;
using reports::BenchProblem;
using reports::BenchRow;
using reports::BenchStatus;
using reports::LabBench;
namespace {

/// One run of the bench program, linked with some of the tasks.
struct Trial {
  Built program;
  Outcome outcome = {};
  std::string records = {};

  bool refused() const { return is_refusal(outcome); }
};

struct Job {
  const Plan& plan;
  const BenchOptions& options;
  const ExecutionContext& execution;
  const Loans& loans;
};

/// With `link_all_tasks`, one task may serve in the measurement of another. Those that compile are
/// linked too, and added to `arguments`, unless their names clash.
Built link_tasks(const Job& job, const Args& tasks, Args& arguments) {
  const Plan& plan = job.plan;
  Args all = tasks;
  for (const auto& [task, object] : plan.objects) {
    if (plan.lab.runtime->link_all_tasks && object.ok() && !contains(all, task))
      all.push_back(task);
  }
  Built program = link(plan, all, plan.compiler.leave_undefined, job.execution);
  if (!program.ok() && all != tasks)
    return link(plan, tasks, plan.compiler.leave_undefined, job.execution);
  for (const std::string& task : all) {
    if (!contains(tasks, task)) arguments.insert(arguments.end(), {"--linked", task});
  }
  return program;
}

Trial try_tasks(const Job& job, const Args& tasks) {
  Args arguments;
  Trial trial{link_tasks(job, tasks, arguments)};
  if (!trial.program.ok()) return trial;

  std::vector<fs::path> inputs = {trial.program.file};
  if (!job.options.input.empty()) {
    inputs.push_back(fs::absolute(job.options.input));
    arguments.insert(arguments.end(), {"--input", inputs.back()});
  }
  for (const std::string& task : tasks) arguments.insert(arguments.end(), {"--task", task});
  for (const Loans::Time& time : job.loans.times) {
    arguments.insert(arguments.end(),
                     {"--borrowed", time.task, time.title, time.device, time.row.case_name,
                      std::to_string(time.row.size), fmt::format("{}", time.row.seconds)});
  }
  // The cache lends a folder that the execution context can reach, and keeps nothing.
  job.execution.cache.get(Key().add("a benchmark's run"), [&](const fs::path& folder) {
    copy_loaded_files(job.plan, folder);
    const fs::path records = folder / "records.jsonl";
    arguments.insert(arguments.begin(), {trial.program.file, "--out", records});
    trial.outcome = job.execution.run({.arguments = arguments,
                                       .folder = folder,
                                       .limits = bench_limits(job.options),
                                       .inputs = inputs,
                                       .journal = records.filename(),
                                       .allowances = job.plan.lab.runtime->allowances});
    trial.records = read_if_there(records);
    return false;
  });
  return trial;
}

void require_main(const Plan& plan) {
  if (plan.main.ok()) return;
  throw Error(fmt::format("the benchmark of {} does not compile:\n{}", plan.lab.name,
                          plan.main.diagnostics()));
}

[[noreturn]] void pass_on_refusal(const Plan& plan, const Trial& trial) {
  const std::string message(trim(output_tail(trial.outcome.output)));
  throw Error(message.empty() ? "the benchmark of " + plan.lab.name + " refused to run" : message);
}

/// The reference solutions share one run, so that inputs and baselines are made once. If anything
/// is wrong, one task may have spoilt the others, and nothing is kept.
bool run_together(const Job& job, const Args& tasks, LabBench& bench) {
  const Trial trial = try_tasks(job, tasks);
  LabBench result = bench;
  const bool finished = read_bench_records(trial.records, result) && trial.outcome.succeeded();
  const auto is_wrong = [](const BenchRow& row) { return row.status == BenchStatus::wrong; };
  if (!finished || std::ranges::any_of(result.rows, is_wrong)) return false;
  bench = result;
  return true;
}

/// Each task gets a program of its own. Then none can corrupt another's data, and two files may
/// give their kernels the same name.
void run_apart(const Job& job, const Args& tasks, LabBench& bench) {
  const Plan& plan = job.plan;
  const BenchOptions& options = job.options;
  std::size_t refusals = 0;
  for (const std::string& task : tasks) {
    const Trial trial = try_tasks(job, {task});
    if (!trial.program.ok()) {
      bench.problems.push_back({task, BenchStatus::compile_error, trial.program.diagnostics()});
      continue;
    }
    // A task may call exit(2) itself. It is the benchmark's own refusal if every task meets it.
    if (trial.refused() && ++refusals == tasks.size()) pass_on_refusal(plan, trial);
    const std::vector<reports::Sweep> whole_sweeps = bench.sweeps;
    if (read_bench_records(trial.records, bench) && trial.outcome.succeeded()) continue;
    bench.sweeps = whole_sweeps;

    bench.problems.push_back(
        {task, trial.outcome.ending == Ending::timeout ? BenchStatus::timeout : BenchStatus::crash,
         fmt::format("{}\nTo look for the cause: {} --task {}",
                     how_it_ended(trial.outcome, options),
                     check_command_line(plan.lab, options.solution, options.from), task)});
  }
}

/// Notes each borrowed task that was timed and yet is no baseline. Returns the cases that lack one.
Args explain_loans(const Job& job, LabBench& bench) {
  bench.notes = joined(job.plan.notes, job.loans.notes);
  Args cases;
  for (const Borrow& borrow : job.plan.lab.borrowed) {
    if (borrow.bench_case.empty()) continue;
    const auto time = std::ranges::find_if(
        job.loans.times, [&](const Loans::Time& each) { return each.task == borrow.task; });
    if (time != job.loans.times.end() && time->device == bench.device) continue;
    cases.push_back(borrow.bench_case);
    if (time == job.loans.times.end() || bench.device.empty()) continue;
    const std::string note = fmt::format("Not compared with {}: it ran on another device, the {}.",
                                         time->title, time->device);
    if (!contains(bench.notes, note)) bench.notes.push_back(note);
  }
  return cases;
}

/// A target is for a case, or for the mean of a group. One that fits neither is reported, unless
/// its task's absence is already explained. One that is set against a borrowed task holds against
/// no other baseline.
void apply_targets(const Job& job, LabBench& bench) {
  const Args without_loan = explain_loans(job, bench);
  const auto is_borrowed = [&](const std::string& baseline) {
    return std::ranges::any_of(job.loans.times,
                               [&](const Loans::Time& time) { return time.title == baseline; });
  };
  std::vector<BenchProblem> unmeasured;
  for (const SpeedTarget& speed : job.plan.lab.speed) {
    const auto& borrowed = job.plan.lab.borrowed;
    const bool needs_loan = std::ranges::any_of(
        borrowed, [&](const Borrow& borrow) { return borrow.bench_case == speed.bench_case; });
    bool explained = !job.options.input.empty() || !contains(job.plan.tasks, speed.task) ||
                     contains(without_loan, speed.bench_case);
    for (const BenchProblem& problem : bench.problems) explained |= problem.task == speed.task;
    for (std::vector<BenchRow>* rows : {&bench.rows, &bench.means}) {
      for (BenchRow& row : *rows) {
        if (row.task != speed.task) continue;
        explained |= !row.timed();
        if (needs_loan && !is_borrowed(row.baseline)) continue;
        if (row.case_name == speed.bench_case) row.target = speed.target;
        explained |= row.case_name == speed.bench_case;
      }
    }
    if (explained) continue;
    unmeasured.push_back({speed.task, BenchStatus::not_measured,
                          fmt::format("Its target is for \"{}\", but no such case was timed. A GPU "
                                      "with little memory gets smaller cases.",
                                      speed.bench_case)});
  }
  bench.problems.insert(bench.problems.end(), unmeasured.begin(), unmeasured.end());
}

}  // namespace

fs::path bench_source(const Lab& lab) {
  const CompileRule* rule = lab.runtime->rule_for("bench");
  const bool is_cpp = rule == nullptr || lab.runtime->rule_for("bench", ".cpp") != nullptr;
  return lab.folder / ("bench" + (is_cpp ? ".cpp" : rule->extensions.front()));
}

void copy_loaded_files(const Plan& plan, const fs::path& folder) {
  for (const std::string& name : plan.lab.files) {
    write_file(folder / name, read_file(plan.lab.folder / name));
  }
  for (const auto& [task, object] : plan.objects) {
    if (plan.is_compiled(task) || !object.ok()) continue;
    const Source source = {object.file, decode_text(read_file(object.file)).value_or("")};
    write_file(folder / object.file.filename(), with_plain_spaces(source));
  }
}

Limits bench_limits(const BenchOptions& options) {
  return {.wall_seconds = static_cast<double>(options.timeout_seconds), .output_bytes = 1 << 20};
}

bool is_refusal(const Outcome& outcome) {
  return outcome.ending == Ending::exited && outcome.code == 2;
}

std::string how_it_ended(const Outcome& outcome, const BenchOptions& options) {
  const std::string output(trim(output_tail(outcome.output)));
  const std::string start = output.empty() ? "" : output + '\n';
  if (outcome.ending == Ending::timeout) {
    return start + fmt::format("It was stopped after {} s; --timeout allows more.",
                               options.timeout_seconds);
  }
  if (outcome.ending == Ending::output_limit)
    return start + "It was stopped for printing too much.";
  if (outcome.ending != Ending::exited) {
    return start +
           fmt::format("It was ended by signal {} ({}).", outcome.code, strsignal(outcome.code));
  }
  return start + fmt::format("It exited with status {} before the benchmark's end.", outcome.code);
}

LabBench run_bench(const Plan& plan, const BenchOptions& options, const ExecutionContext& execution,
                   const Loans& loans) {
  const Job job{plan, options, execution, loans};
  require_main(plan);
  LabBench bench;
  bench.lab = plan.lab.name;
  bench.title = plan.lab.title;

  std::vector<std::string> compiled;
  for (const std::string& task : plan.tasks) {
    const Built& object = plan.objects.at(task);
    if (object.ok()) {
      compiled.push_back(task);
    } else {
      bench.problems.push_back({task, BenchStatus::compile_error, object.diagnostics()});
    }
  }
  const bool may_share = options.solution && compiled.size() > 1;
  if (!may_share || !run_together(job, compiled, bench)) {
    run_apart(job, compiled, bench);
  }
  if (bench.rows.empty() && bench.sweeps.empty() && bench.problems.empty() &&
      bench.tables.empty() && bench.plots.empty()) {
    throw Error(
        fmt::format("the benchmark of {} has no case for {}", plan.lab.name, join(compiled)));
  }

  for (BenchRow& row : bench.rows) {
    if (row.status != BenchStatus::not_started || !plan.objects.contains(row.task)) continue;
    row.message = "open " + display_path(plan.file_of(row.task));
  }
  std::erase_if(bench.problems, [&](const BenchProblem& problem) {
    return std::ranges::any_of(bench.rows, [&](const BenchRow& row) {
      return row.task == problem.task && row.status == problem.status && problem.details.empty();
    });
  });
  for (BenchProblem& problem : bench.problems) {
    if (problem.status != BenchStatus::not_started || !plan.objects.contains(problem.task))
      continue;
    problem.details = "Open " + display_path(plan.file_of(problem.task));
  }
  bench.means = reports::geometric_means(bench.rows);
  apply_targets(job, bench);
  return bench;
}

}  // namespace gpulab::benchmarking
