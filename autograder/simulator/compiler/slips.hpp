// Recognises the slips that beginners make in CUDA's syntax. The compiler knows only C++, so its
// own words for them mislead.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tokens.hpp"

namespace simcc {

struct Slip {
  int token = 0;
  std::string message;
  std::string advice;
};

/// A launch of a function that is not __global__. The compiler would accept it.
std::optional<Slip> find_launch_of_non_kernel(const Tokens& tokens);

/// The slip that caused the first error in the compiler's `messages`, if one did.
std::optional<Slip> find_slip(const Tokens& tokens, std::string_view messages);

}  // namespace simcc
