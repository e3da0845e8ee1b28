// Runs a lab's bench program, so that a faulty task costs no other task its figures.
#pragma once

#include "base/process.hpp"
#include "bench/bench_command.hpp"
#include "bench/plan.hpp"
#include "reports/bench_results.hpp"

namespace gpulab::benchmarking {

/// What the tasks of other labs, which lab.toml borrows, came to.
struct Loans {
  struct Time {
    std::string task;
    std::string title;  ///< As a baseline: "sum_fast (CUDA, lab 03)".
    std::string device;
    reports::BenchRow row;
  };

  std::vector<Time> times = {};
  std::vector<std::string> notes = {};  ///< Why there is none for a task.
};

/// The lab's bench.cu or bench.cpp, which need not exist.
fs::path bench_source(const tool::Lab& lab);

/// As a test does, a program runs in a folder with copies of the files that it may load.
void copy_loaded_files(const Plan& plan, const fs::path& folder);

/// For one run of a bench program, or of the program that checks its input.
tool::Limits bench_limits(const BenchOptions& options);

/// Whether such a program ended on purpose, because of bad input or a missing device.
bool is_refusal(const tool::Outcome& outcome);

/// The last output of one that did not finish, and what stopped it.
std::string how_it_ended(const tool::Outcome& outcome, const BenchOptions& options);

/// The plan must have been compiled. Throws an Error if the fault is no task's: the benchmark does
/// not build, or refuses to run here.
reports::LabBench run_bench(const Plan& plan, const BenchOptions& options,
                            const tool::ExecutionContext& execution, const Loans& loans = {});

}  // namespace gpulab::benchmarking
