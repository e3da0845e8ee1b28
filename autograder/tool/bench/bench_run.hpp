// Runs a lab's bench program, so that a faulty task costs no other task its figures.
#pragma once

#include "grading/process.hpp"
#include "reports/bench_results.hpp"
#include "studio/bench_command.hpp"
#include "studio/plan.hpp"

namespace gpulab::studio {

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
std::filesystem::path bench_source(const grading::Lab& lab);

/// As a test does, a program runs in a folder with copies of the files that it may load.
void copy_loaded_files(const Plan& plan, const std::filesystem::path& folder);

/// For one run of a bench program, or of the program that checks its input.
grading::Limits bench_limits(const BenchOptions& options);

/// Whether such a program ended on purpose, because of bad input or for want of a device.
bool is_refusal(const grading::Outcome& outcome);

/// The last output of one that did not finish, and what stopped it.
std::string how_it_ended(const grading::Outcome& outcome, const BenchOptions& options);

/// The plan must have been compiled. Throws an Error if the fault is no task's: the benchmark does
/// not build, or refuses to run here.
reports::LabBench run_bench(const Plan& plan, const BenchOptions& options,
                            const grading::Venue& venue, const Loans& loans = {});

}  // namespace gpulab::studio
