// How tasks that are not CUDA are compiled and run. docs/runtimes.md explains each key.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/process.hpp"

namespace gpulab::tool {

using Args = std::vector<std::string>;

/// What each `{name}` stands for. One that is a whole word may stand for several words, or none.
using Placeholders = std::map<std::string, Args>;

/// One run through a task's tests.
struct Pass {
  std::string name;
  std::string where = {};  ///< For feedback: "on the simulator".
  bool gpu = false;
  bool repeatable = false;
  Args environment = {};  ///< Each is NAME=VALUE.
};

struct CompileRule {
  Args extensions;
  Args passes;  ///< Empty: every pass of the tests.
  Args command;
};

struct Runtime {
  std::string name;
  std::string title = {};
  Args packages = {};
  Args counters = {};
  Args findings = {};
  Args failures = {};
  Args libraries = {};
  Args attachments = {};
  Args link = {};
  Args find_gpu = {};
  std::vector<CompileRule> compile = {};
  std::vector<Pass> passes = {};
  Allowances allowances = {};

  bool is_cuda() const { return name == "cuda"; }
  Args extensions() const;

  /// The doctest suite that selects a pass's cases. CUDA runs all of them in both of its passes.
  std::string suite_of(const Pass& pass) const { return is_cuda() ? "" : pass.name; }

  /// Where it is built.
  std::filesystem::path tools() const;

  /// The command that compiles a file for a pass, with its placeholders. Empty if there is none.
  /// A rule without `passes` serves every pass of the tests, but not `bench` or `view`.
  Args compile_command(const std::filesystem::path& file, const std::string& pass) const;

  /// {cxx}, {common}, {tools}, {cache} and {link}, which ends with a lab's own libraries.
  Placeholders placeholders(const Args& lab_libraries = {}) const;
};

/// "cuda", and the folders in autograder/runtimes/.
Args runtime_names();

/// Throws an Error with the file, line and cause if its runtime.toml is amiss.
std::shared_ptr<const Runtime> load_runtime(const std::string& name);

/// Makes a command that compiles a C++ or CUDA file stop after "-E", "-S" or "-c". Each function
/// and variable gets a section of its own, as object_file.hpp needs.
Args stopping_after(Args command, const std::string& stage);

Args expand(const Args& words, const Placeholders& placeholders);

}  // namespace gpulab::tool
