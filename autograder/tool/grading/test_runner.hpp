// Runs a task's tests, each in a process of its own.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grading/lab.hpp"
#include "grading/program_builder.hpp"
#include "grading/results.hpp"

namespace gpulab::tool {

struct TestRun {
  TestResult result;
  std::vector<Finding> findings = {};
  std::vector<Section> sections = {};
};

/// See "Large cases" in docs/harness.md.
inline bool is_large(const std::string& name) { return name.ends_with(" (large)"); }

/// Returns a run for every test. They run in parallel, but the outcome is as if they had run in
/// order and stopped at the first that did not pass. Those that are `voided` are not run.
/// Large tests at the end start only once the task has passed the others and its required budgets.
std::vector<TestRun> run_tests(const Lab& lab, const Task& task, const Program& program,
                               const std::vector<std::string>& names,
                               const std::vector<std::string>& voided, std::uint32_t seed,
                               const ExecutionContext& execution);

/// Puts a test's inputs into an empty folder, and returns the command that runs it there.
Command prepare_test(const Lab& lab, const Task& task, const Program& program, std::size_t index,
                     const std::string& name, std::uint32_t seed, const fs::path& folder,
                     const ExecutionContext& execution = {});

}  // namespace gpulab::tool
