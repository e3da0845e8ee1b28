// Runs a CUDA program on the simulator.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grading/results.hpp"

namespace gpulab::tool {

struct RunSettings {
  std::vector<std::string> files;
  std::vector<std::string> arguments = {};
  std::vector<std::string> include_folders = {};
  std::vector<std::string> definitions = {};
  std::vector<std::string> libraries = {};
  std::vector<std::string> library_folders = {};
  std::string gpu = {};           ///< Empty: the one for the architecture, or the default.
  std::string architecture = {};  ///< Such as sm_80. Empty: the card's.
  std::optional<std::uint32_t> seed = {};
  std::optional<std::int64_t> max_steps = {};
  double timeout_seconds = 0;  ///< Zero: none.
  bool count = false;          ///< Record each launch's counters.
  bool fast = false;           ///< Look for no races or unset reads.
  bool openmp = false;
  bool gdb = false;  ///< Build for the debugger, and start it in place of the program.
};

/// The program shares our input and output, and the compiler's messages go to standard error.
RunResult run_standalone(const RunSettings& settings);

}  // namespace gpulab::tool
