#include "bench/bench_command.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/parallel.hpp"
#include "bench/bench_borrow.hpp"
#include "bench/bench_run.hpp"
#include "bench/wording.hpp"
#include "cli/terminal.hpp"
#include "grading/assignment.hpp"
#include "grading/diagnosis.hpp"
#include "reports/bench_json.hpp"
#include "reports/bench_table.hpp"
#include "reports/plots.hpp"
#include "toolchain/vocabulary.hpp"

namespace gpulab::benchmarking {
using namespace tool;
using reports::BenchRow;
using reports::LabBench;
namespace {

void check_options(const BenchOptions& options) {
  require_one_work_folder(options.solution, options.from);
  if (options.jobs < 0) throw Error("--jobs cannot be negative");
  if (options.timeout_seconds <= 0) throw Error("--timeout must be a second or more");
  for (const auto& [name, given] : {std::pair{"--from", !options.from.empty()},
                                    {"--task", !options.tasks.empty()},
                                    {"--input", !options.input.empty()}}) {
    if (given && options.lab.empty()) {
      throw Error(fmt::format("{0} needs a lab: ./gpulab bench LAB {0} ...", name));
    }
  }
  if (options.input.empty()) return;
  if (access(options.input.c_str(), R_OK) != 0) {
    throw Error(fmt::format("--input {}: {}", options.input, std::strerror(errno)));
  }
  // A pipe would be empty by the time that it is read again.
  if (!fs::is_regular_file(options.input)) {
    throw Error(fmt::format("--input {}: this is not an ordinary file", options.input));
  }
  std::error_code no_such_file;
  if (fs::equivalent(options.json, options.input, no_such_file)) {
    throw Error(fmt::format("--json {} would overwrite the input", options.json));
  }
}

std::vector<Plan> make_plans(const BenchOptions& options, const BenchMachine& machine) {
  std::vector<Lab> labs;
  if (options.lab.empty()) {
    for (const fs::path& folder : machine.course.lab_folders())
      labs.push_back(load_assigned_lab(folder));
  } else {
    labs.push_back(machine.course.find_lab(options.lab));
  }
  std::vector<Plan> plans;
  for (const Lab& lab : labs) {
    if (fs::exists(bench_source(lab))) {
      Args tasks;
      for (const Task& task : lab.select(options.tasks)) tasks.push_back(task.name);
      plans.push_back({lab, bench_source(lab),
                       machine.course.work_folder(lab, options.solution, options.from), tasks});
      // One that is not assigned may serve in the measurement of another.
      if (lab.runtime->link_all_tasks) plans.back().lab.tasks = load_lab(lab.folder).tasks;
    } else if (options.lab.empty() && fs::exists(lab.study_file())) {
      machine.err << "gpulab: " << lab.name << " is timed by `" << cli::own_command()
                  << " study`\n";
    } else if (options.lab.empty()) {
      machine.err << "gpulab: " << lab.name << " has no benchmark\n";
    } else {
      throw Error(lab.name + " has no benchmark");
    }
  }
  if (plans.empty()) throw Error("no lab has a benchmark");
  return plans;
}

/// A target that fits no case is shown, but is not the task's fault.
bool every_task_was_timed(const LabBench& bench) {
  for (const reports::BenchProblem& problem : bench.problems) {
    if (problem.status != reports::BenchStatus::not_measured) return false;
  }
  return std::ranges::all_of(bench.rows, [](const BenchRow& row) { return row.timed(); });
}

class Bench {
 public:
  Bench(const BenchOptions& options, const BenchMachine& machine)
      : options_(options),
        machine_(machine),
        execution_{.cache = Cache(machine.build_folder / "cache")},
        plots_(options.plots.empty() ? machine.build_folder / "plots" : fs::path(options.plots)) {}

  int run() {
    check_options(options_);
    std::vector<Plan> plans = make_plans(options_, machine_);
    cli::require_outputs({options_.json, plots_ / (plans.front().lab.name + "-ladder.svg")});
    if (!options_.input.empty()) check_input(plans.front().lab);

    const std::vector<Plan*> possible = choose_compilers(plans);
    compile_all(possible);
    int status = 0;
    for (const Plan* plan : possible) {
      try {
        results_.push_back(time(*plan));
      } catch (const Error& error) {
        if (plans.size() == 1) throw;
        machine_.err << "gpulab: " << plan->lab.name << ": " << error.what() << '\n';
        status = 2;
        continue;
      }
      show(results_.back());
      if (!every_task_was_timed(results_.back())) status = std::max(status, 1);
    }
    if (plans.size() > 1) machine_.out << reports::target_summary(results_);
    show_left_out();
    execution_.cache.trim();
    return status;
  }

 private:
  const Gpu& require_gpu() {
    try {
      if (!gpu_) gpu_ = machine_.require_gpu();
      return *gpu_;
    } catch (const Error& no_gpu) {
      throw Error(fmt::format(
          "{}\nOnly a real GPU can be timed. Name a lab, or add --gpu h100, for estimates.",
          no_gpu.what()));
    }
  }

  Compiler simulator_for(Plan& plan) const {
    plan.lab.gpu = options_.gpu;
    plan.lab.speed.clear();  // Targets are for measured times, at the full size.
    const int capability = std::stoi(card_architectures().at(options_.gpu).substr(3));
    fit_to_gpu(plan, {options_.gpu, capability}, {});
    plan.notes = joined(
        plan.notes, {"These times are estimates, for smaller inputs than on a GPU.",
                     "A library call is shown at the card's limit, which it may not reach.",
                     "Long launches are cut short, so only `check` shows that a task is right."});
    return lab_compiler(plan.lab, "bench-without-gpu");
  }

  Compiler compiler_for(Plan& plan) {
    Nvcc nvcc;
    if (!options_.gpu.empty() && plan.lab.runtime->uses_nvcc("bench")) return simulator_for(plan);
    if (plan.lab.runtime->uses_nvcc("bench")) {
      const Gpu& gpu = require_gpu();
      nvcc = fit_to_gpu(plan, gpu, machine_.require_nvcc());
    }
    return lab_compiler(plan.lab, "bench", nvcc, plan.source == bench_source(plan.lab));
  }

  /// Returns the plans that this machine can run, or throws the first reason if there is none.
  std::vector<Plan*> choose_compilers(std::vector<Plan>& plans) {
    std::vector<Plan*> possible;
    std::string first_reason;
    for (Plan& plan : plans) {
      try {
        plan.compiler = compiler_for(plan);
        possible.push_back(&plan);
      } catch (const Error& error) {
        if (left_out_.empty()) first_reason = error.what();
        left_out_.push_back({plan.lab.name, first_sentence(error)});
      }
    }
    if (possible.empty()) throw Error(first_reason);
    return possible;
  }

  /// Comes before any need of a GPU or nvcc, so that everyone learns whether their file is good.
  /// The benchmarks of other runtimes run anywhere, and may judge it themselves.
  void check_input(const Lab& lab) const {
    if (!lab.runtime->uses_nvcc("bench") && !fs::exists(lab.folder / "check_input.cpp")) return;
    const Outcome outcome = run_process({.arguments = {build_input_checker(lab), options_.input},
                                         .limits = bench_limits(options_)});
    const std::string message(trim(output_tail(outcome.output)));
    if (is_refusal(outcome) && !message.empty()) throw Error(message);
    if (!outcome.succeeded()) {
      throw Error(fmt::format("the benchmark of {} could not read {}:\n{}", lab.name,
                              options_.input, how_it_ended(outcome, options_)));
    }
    machine_.err << "gpulab: " << options_.input << " is good: " << message << std::endl;
  }

  fs::path build_input_checker(const Lab& lab) const {
    Plan plan{lab, lab.folder / "check_input.cpp", {}, {}, host_compiler(lab, {"-O1"})};
    if (!fs::exists(plan.source)) throw Error("the benchmark of " + lab.name + " takes no --input");
    plan.lab.tasks.clear();
    compile_all({&plan});
    const Built program = plan.main.ok() ? link(plan, {}, {}, execution_) : plan.main;
    if (program.ok()) return program.file;
    throw Error(
        fmt::format("{} does not compile:\n{}", display_path(plan.source), program.diagnostics()));
  }

  Progress progress() const {
    return [this](const std::string& file) {
      machine_.err << "gpulab: compiling " << file << std::endl;
    };
  }

  void compile_all(const std::vector<Plan*>& plans) const {
    compile(plans, execution_.cache, execution_,
            options_.jobs > 0 ? options_.jobs : processor_count(), progress());
  }

  LabBench time(const Plan& plan) {
    const Loans loans = borrow(plan.lab, machine_.course, options_, execution_, [&](Plan& lender) {
      lender.compiler = compiler_for(lender);
      compile_all({&lender});
      machine_.err << "gpulab: timing " << lender.tasks.front() << " of " << lender.lab.name
                   << ", as a baseline" << std::endl;
    });
    machine_.err << "gpulab: timing " << plan.lab.name << std::endl;
    LabBench bench = run_bench(plan, options_, execution_, loans);
    if (bench.device.empty() && plan.lab.runtime->uses_nvcc("bench"))
      bench.device = options_.gpu.empty() ? require_gpu().name : options_.gpu;
    return bench;
  }

  /// Files are written after every lab, so an interrupted run keeps what it has measured.
  void show(const LabBench& bench) const {
    machine_.out << reports::bench_table(bench, machine_.colour) << std::endl;
    if (!options_.json.empty()) write_file(options_.json, reports::bench_json(results_, left_out_));
    const auto save = [&](const char* kind, const std::string& name, const std::string& text) {
      const fs::path file = plots_ / (bench.lab + "-" + name);
      write_file(file, text);
      machine_.out << kind << ": " << display_path(file) << '\n';
    };
    if (!bench.rows.empty()) save("Plot", "ladder.svg", reports::ladder_plot(bench));
    if (!bench.sweeps.empty()) save("Plot", "sweep.svg", reports::sweep_plot(bench));
    for (const reports::LinePlot& plot : bench.plots) {
      save("Plot", plot.name + ".svg", reports::line_plot(bench.device_text(), plot));
    }
    for (const reports::BenchTable& table : bench.tables) {
      save("Data", table.name + ".csv", reports::table_csv(table));
    }
    machine_.out << std::endl;
  }

  void show_left_out() const {
    std::map<std::string, Args> by_reason;
    for (const reports::LeftOut& lab : left_out_) by_reason[lab.reason].push_back(lab.lab);
    for (const auto& [reason, labs] : by_reason) {
      machine_.out << fmt::format("Left out {}: {}.\n", join(labs), reason);
    }
  }

  const BenchOptions& options_;
  const BenchMachine& machine_;
  ExecutionContext execution_;
  fs::path plots_;
  std::optional<Gpu> gpu_;
  std::vector<LabBench> results_;
  std::vector<reports::LeftOut> left_out_;
};

}  // namespace

int bench_command(const BenchOptions& options, const BenchMachine& machine) {
  return Bench(options, machine).run();
}

}  // namespace gpulab::benchmarking
