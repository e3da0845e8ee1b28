// Finds the parts of CUDA that the simulator lacks, to explain why a file does not compile.
#pragma once

#include <optional>
#include <string>

#include "tokens.hpp"

namespace simcc {

struct Unsupported {
  std::string feature;
  std::string file;
  int line = 0;
};

/// The first of CUDA's names that the compiler's `messages` say it could not find, or else a header
/// that the program includes and the simulator lacks.
std::optional<Unsupported> find_unsupported(const Tokens& tokens, std::string_view messages);

}  // namespace simcc
