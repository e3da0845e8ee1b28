// Looks in a compiled task for what forbidden_names.hpp lists. Code that cannot run does not count.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "grading/forbidden_names.hpp"
#include "grading/object_file.hpp"
#include "grading/results.hpp"
#include "toolchain/execution_context.hpp"

namespace gpulab::tool {

/// The symbols that the rest of a test's program refers to, and does not define in the same file.
struct Imports {
  std::set<std::string> of_tests;
  std::set<std::string> of_harness;

  bool contains(const std::string& symbol) const {
    return of_tests.contains(symbol) || of_harness.contains(symbol);
  }
};

struct CompiledTask {
  std::string file_name;
  const std::string& source;
  const ObjectFile& object;
  fs::path object_path;
  const Imports& imports;
  /// Whether this task may use a name after all, in the function that a section holds.
  std::function<bool(const ForbiddenName&, const std::string& section)> allows;
  /// What the compiler writes for "-E" or "-S". Unset if it cannot say.
  std::function<std::string(const std::string&)> compile_to = {};
};

/// The first forbidden use or definition, with its name and line.
std::optional<Failure> find_forbidden_use(const CompiledTask& task, const Runner& run);

}  // namespace gpulab::tool
