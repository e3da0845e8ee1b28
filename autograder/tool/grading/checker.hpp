// Scores work on a lab: compiles each task, runs its tests, and holds it against its budgets.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/lab.hpp"
#include "grading/program_builder.hpp"
#include "grading/results.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::tool {

struct CheckSettings {
  std::uint32_t seed = 1;
  bool nvcc = false;            ///< A task must also compile with nvcc.
  std::optional<Gpu> gpu = {};  ///< A task must also pass its tests on this GPU.
  std::map<std::string, std::vector<std::string>> voided = {};  ///< Tests not to run, by task.
};

/// Never writes to the files that it checks. Throws an Error only for what is not their fault.
class Checker {
 public:
  /// Installs and builds what the lab needs, with progress on standard error.
  Checker(const Lab& lab, const CheckSettings& settings);

  /// Checks the tasks' files in a folder.
  CheckResult check(const fs::path& folder, const std::vector<Task>& tasks) const;

  /// Checks a file, which may be missing or not text. The result calls it `name`.
  TaskResult check_file(const Task& task, const fs::path& file, const fs::path& name,
                        const ExecutionContext& execution = {}) const;

  /// Checks decoded text as a task's file. It may be called from several threads.
  TaskResult check(const Task& task, const Source& source,
                   const ExecutionContext& execution = {}) const;

  /// Runs other compiled tests in place of the lab's own, without a GPU. It awards no points.
  TaskResult check_against(const fs::path& tests, const Task& task, const Source& source,
                           const ExecutionContext& execution) const;

  /// Changes whenever the lab, its tests or the tools that build a program do.
  Key key() const;

 private:
  /// With `other_tests`, only the passes that need no GPU run.
  TaskResult run_passes(const Task& task, const Source& source, const ExecutionContext& execution,
                        const fs::path& other_tests) const;

  Lab lab_;
  CheckSettings settings_;
  std::vector<ProgramBuilder> builders_;  ///< For each pass of each runtime, in order.
};

/// Whether any of the lab's tasks has a pass on a GPU.
bool can_use_gpu(const Lab& lab);

/// One of a lab's runtimes may find a GPU, and another none.
struct GpuSearch {
  std::optional<Gpu> gpu = {};  ///< Set if any found one.
  std::string why_not = {};     ///< The reasons of those that found none.
};

/// Runs each runtime's `find_gpu`, which must have been built.
GpuSearch ask_runtimes_for_gpus(const Lab& lab);

/// The GPU that a lab's tests would run on. Throws an Error that says why, if any task that could
/// use one would have none.
Gpu require_gpu(const Lab& lab);

/// The same, for a user who did not ask for one. `left_out` says why a GPU that is there is not
/// used.
std::optional<Gpu> gpu_if_any(const Lab& lab, std::string& left_out);

/// "on the simulator and the NVIDIA H100"
std::string describe_passes(const Lab& lab, const std::optional<Gpu>& gpu = {});

/// The line on which a skeleton says that it is not started, or 0 if there is none.
int not_started_line(const std::string& source);

}  // namespace gpulab::tool
