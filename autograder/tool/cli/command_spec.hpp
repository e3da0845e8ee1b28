// Commands described as data, so that a file can add one without including CLI11.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/helper_program.hpp"

namespace gpulab::cli {

// The groups in --help.
inline constexpr const char* students = "Commands";
inline constexpr const char* instructors = "For instructors";
inline constexpr const char* authors = "For lab authors";

inline constexpr std::int64_t largest_seed = UINT32_MAX;

struct OptionSpec {
  const char* name;  ///< "--out", or "LAB" for a positional one.
  const char* type;  ///< "DIR". Empty for a flag, whose value is "yes".
  const char* help;
  bool required = false;
  bool repeated = false;  ///< Its value has a line for each time that it was given.
  std::vector<std::string> choices = {};
  std::int64_t least = 0, most = 0;  ///< If `most` is set, it takes a whole number.

  bool is_flag() const { return *name == '-' && *type == '\0'; }

  /// "out" or "lab".
  std::string key() const;
};

using tool::Invocation;

struct CommandSpec {
  const char* name;
  const char* group;
  const char* help;
  std::vector<OptionSpec> options;
  std::function<int(const Invocation&)> run;
  const char* footer = "";
  bool passes_on = false;  ///< It takes arguments after --.
};

/// Builds a helper program, which is a CMake target in bin/, and becomes it.
int delegate(const std::string& program, const std::string& description, const Invocation& call);

std::vector<CommandSpec> view_commands();
std::vector<CommandSpec> notes_commands();
std::vector<CommandSpec> handout_commands();
std::vector<CommandSpec> classroom_commands();
std::vector<CommandSpec> cluster_commands();

/// What `grade` gains for clusters and GPUs.
std::vector<OptionSpec> cluster_options();

/// Installs what gpulab-classroom needs, and delegates to it.
int run_classroom(const Invocation& call);

}  // namespace gpulab::cli
