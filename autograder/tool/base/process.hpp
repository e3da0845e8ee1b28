// Runs another program under limits. Every compiler and every test is started through here.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace gpulab::tool {

/// Zero means no limit.
struct Limits {
  int cpu_seconds = 0;  ///< Unlike wall time, it does not depend on how busy the machine is.
  /// Together with `cpu_seconds`, it counts only the time that the program sleeps.
  double wall_seconds = 0;
  std::size_t output_bytes = 0;
  std::size_t memory_bytes = 0;  ///< Resident, of the first process.
  std::size_t file_bytes = 0;    ///< Of any one file that it writes.
};

/// On a busy machine, a program with a limit on processor time gets this many times its wall time.
inline constexpr double most_slowdown = 20;

/// Changes to our own environment. A variable without a value is removed.
using Environment = std::map<std::string, std::optional<std::string>>;

/// What a sandbox must grant beyond the usual.
struct Allowances {
  std::vector<std::string> paths = {};  ///< Of the system, shown where they exist.
  std::vector<std::string> calls = {};  ///< System calls, or "shared-memory".
  int processes = 0;                    ///< Zero: the usual number.
  bool gpu = false;
};

struct Command {
  std::vector<std::string> arguments;  ///< The first is the program; PATH is searched.
  fs::path folder = {};                ///< Where it runs. Empty: here.
  Environment environment = {};
  Limits limits = {};
  /// If set, the program shares our input, output and terminal, and nothing is captured.
  /// Otherwise it has no input, and what it started is killed when it ends.
  bool pass_through = false;
  /// Asked now and then. If it says yes, the program is killed.
  std::function<bool()> cancelled = {};

  // What a sandbox must let in and out. The files in `folder` go in too.
  std::vector<fs::path> inputs = {};
  std::vector<std::string> outputs = {};  ///< Names in `folder`.
  std::string journal = {};  ///< An output that is only appended to; a variable holds its path.
  Allowances allowances = {};
};

/// No Outcome is `starved`: run_process() throws instead.
enum class Ending { exited, signalled, timeout, output_limit, memory_limit, cancelled, starved };

struct Outcome {
  Ending ending = Ending::exited;
  int code = 0;             ///< The exit status, or else the number of the signal that ended it.
  std::string output = {};  ///< Standard output and error, as they came.

  bool succeeded() const { return ending == Ending::exited && code == 0; }
};

/// Safe to call from several threads. Throws an Error if the program cannot be started, or if the
/// machine is too busy to give it its processor time.
Outcome run_process(const Command& command);

/// Becomes the program whose path is the first argument. Throws an Error if it cannot be started.
[[noreturn]] void replace_process(const std::vector<std::string>& arguments);

/// Empty if it is not set.
std::string variable(const char* name);

/// The folders in a variable such as PATH.
std::vector<std::string> folders_in_variable(const char* name);

/// Looks for a program on PATH.
std::optional<fs::path> find_program(const std::string& name);

}  // namespace gpulab::tool
