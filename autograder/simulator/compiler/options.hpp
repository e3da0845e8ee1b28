// gpulab-simcc's command line.
#pragma once

#include <string>
#include <vector>

namespace simcc {

struct Options {
  std::vector<std::string> inputs;
  std::vector<std::string> preprocessor;  // -I and -D
  std::vector<std::string> sections;      // -ffunction-sections and -fdata-sections
  std::string output;
  std::string pch;
  std::string make_pch;
  std::string depfile;
  std::string events;
  std::string last_stage;  // -E, -S or -c; empty to link
  bool debug = false;
};

/// Throws std::runtime_error, with the usage, when the words make no sense.
Options parse_options(const std::vector<std::string>& words);

}  // namespace simcc
