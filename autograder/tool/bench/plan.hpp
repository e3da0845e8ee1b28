// Compiles a lab's benchmark or viewer and the task files, and links them.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/cache.hpp"
#include "bench/compiler.hpp"
#include "grading/lab.hpp"
#include "grading/results.hpp"
#include "toolchain/execution_context.hpp"

namespace gpulab::benchmarking {

/// A file that a compiler made, or why it made none.
struct Built {
  fs::path file = {};
  tool::Failure failure = {};

  bool ok() const { return !file.empty(); }

  /// The failure as lines of text.
  std::string diagnostics() const;
};

/// One program of a lab.
struct Plan {
  tool::Lab lab;
  fs::path source;  ///< Of its main().
  fs::path work_folder;
  Args tasks;  ///< Those that were asked for.
  Compiler compiler = {};
  Built main = {};
  /// By task. For one that is loaded and not compiled, the file is its source.
  std::map<std::string, Built> objects = {};
  Args notes = {};  ///< Why a task that was asked for is not in `tasks`.

  fs::path file_of(const std::string& task) const {
    return work_folder / lab.task(task).file_name();
  }
  bool is_compiled(const std::string& task) const;
};

/// Leaves out the tasks whose instructions the GPU lacks, and says how to compile the others.
/// Throws an Error if none is left.
tool::Nvcc fit_to_gpu(Plan& plan, const tool::Gpu& gpu, const fs::path& nvcc);

/// Hears of each file that has to be compiled, from one thread at a time.
using Progress = std::function<void(const std::string&)>;

/// Fills in `main` and `objects` of every plan, with `jobs` compilers at once. Only files that
/// changed are compiled. The course's own files are compiled here and kept in `own_cache`; the
/// tasks, in the execution context.
void compile(const std::vector<Plan*>& plans, const tool::Cache& own_cache,
             const tool::ExecutionContext& execution, int jobs, const Progress& progress);

/// Links the main program with only these tasks, and with `more` words. If that lets the others'
/// functions stay undefined, the program must be told not to call them.
Built link(const Plan& plan, const Args& tasks, const Args& more,
           const tool::ExecutionContext& execution);

}  // namespace gpulab::benchmarking
