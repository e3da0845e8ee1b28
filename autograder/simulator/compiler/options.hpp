// gpulab-simcc's command line.
#pragma once

#include <string>
#include <vector>

namespace simcc {

struct Options {
  std::vector<std::string> inputs;
  std::vector<std::string> preprocessor;  // -I, -D and the like
  std::vector<std::string> sections;      // -ffunction-sections and -fdata-sections
  std::vector<std::string> host;          // for the compiler of C and C++ files, and the linker
  std::vector<std::string> link;          // -l, -L and the like
  std::vector<std::string> dependencies;  // -MT and -MP
  std::string output;
  std::string pch;
  std::string make_pch;
  std::string depfile;
  std::string events;
  std::string last_stage;  // -E, -S or -c; empty to link
  std::string language;    // cu, c++ or c; empty to go by each file's name
  std::string card;        // empty for the simulator's own
  int architecture = 0;    // such as 86
  bool debug = false;
  bool estimates = false;  // counts arithmetic, and has the runtime estimate times
  bool as_nvcc = false;    // defines the macros by which nvcc is known
};

/// Throws std::runtime_error, with the usage, when the words make no sense.
Options parse_options(const std::vector<std::string>& words);

}  // namespace simcc
