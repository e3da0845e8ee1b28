// How tasks of one kind are compiled and run. docs/runtimes.md explains each key.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/process.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::tool {

/// One run through a task's tests.
struct Pass {
  std::string name;
  std::string where = {};  ///< For feedback: "on the simulator".
  std::string suite = {};  ///< The doctest suite that selects its cases. Empty: all of them.
  bool gpu = false;
  bool repeatable = false;
  bool shuffled = false;  ///< The seed sets the order of blocks and warps.
  Args link = {};
  Args environment = {};  ///< Each is NAME=VALUE.
};

struct CompileRule {
  enum class Compiler { other, simcc, nvcc };

  Args extensions;
  Args passes;  ///< Empty: every pass of the tests.
  Args command;
  Args main;          ///< For a lab's own benchmark or viewer.
  Args headers;       ///< Folders that `main` needs.
  Args targets = {};  ///< What CMake must build for it, if that is less than the whole runtime.
  Compiler compiler = Compiler::other;

  bool uses_simcc() const { return compiler == Compiler::simcc; }
  bool uses_nvcc() const { return compiler == Compiler::nvcc; }
};

struct Runtime {
  std::string name;
  std::string title = {};
  std::string where = {};
  Args packages = {};
  Args counters = {};
  Args findings = {};
  Args failures = {};
  Args libraries = {};
  Args attachments = {};
  Args link = {};
  Args implicit_link = {};
  Args find_gpu = {};
  bool read_files = true;
  bool link_all_tasks = true;
  std::vector<CompileRule> compile = {};
  std::vector<Pass> passes = {};
  Allowances allowances = {};
  Args sandbox_copies = {};

  Args extensions() const;

  /// Where it is built.
  fs::path tools() const;

  /// The first rule for a pass, or for files with this extension in it. Null if there is none.
  /// A rule without `passes` serves every pass of the tests, but not `bench` or `view`.
  const CompileRule* rule_for(const std::string& pass, const std::string& extension = "") const;

  /// Such a pass needs the CUDA Toolkit to compile, and an NVIDIA GPU to run.
  bool uses_nvcc(const std::string& pass) const;

  /// The pass of the tests that uses nvcc. Null if there is none.
  const Pass* nvcc_pass() const;

  /// Those that mean the same in all of its commands.
  Placeholders placeholders() const;
};

/// The folders in autograder/runtimes/.
Args runtime_names();

/// Throws an Error with the file, line and cause if its runtime.toml is wrong.
std::shared_ptr<const Runtime> load_runtime(const std::string& name);

/// CUDA, which a lab has unless it names another.
std::shared_ptr<const Runtime> default_runtime();

/// The words {NAME} and -I{NAME} are repeated for each value. In any other, the values are joined
/// by spaces.
Args expand(const Args& words, const Placeholders& placeholders);

}  // namespace gpulab::tool
