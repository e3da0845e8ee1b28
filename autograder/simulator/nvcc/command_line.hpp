// nvcc's command line, sorted by what the simulator does with each part.
#pragma once

#include <cstdint>

#include "programs.hpp"

namespace nvcc {

enum class Phase : std::uint8_t {
  Link,
  Compile,
  Preprocess,
  Dependencies,
  DeviceLink,
  Archive,
  Run,
  Version
};

struct CommandLine {
  Phase phase = Phase::Link;
  Words inputs;
  Words options;  ///< For gpulab-simcc.
  Words run_arguments;
  std::vector<int> architectures;
  std::string output;
  std::string output_folder;
  std::string depfile;
  bool writes_depfile = false;
  bool shared = false;
  bool verbose = false;
  bool dry_run = false;
};

/// Throws std::runtime_error for an option that is unknown, or that asks for what is not modelled.
CommandLine parse_command_line(Words words);

}  // namespace nvcc
