// The declarations in the program's own files, and the side on which each function may run.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tokens.hpp"

namespace simcc {

enum class Side : std::uint8_t { Host, Device, Both, Kernel };

/// Its numbers are token indices, and -1 for what it lacks.
struct Declaration {
  int first = -1;
  int end = -1;
  int name = -1;   // of a function or class. It is `operator` for those, and `[` for a lambda.
  int body = -1;   // the `{` of a function or class
  int owner = -1;  // the name of the class that it is a member of
  bool is_function = false;
  bool is_member = false;
  bool is_constexpr = false;
  Side side = Side::Host;  // Both, where that is in doubt
};

/// Whether each of `tokens.files()` is the program's own, and no library's.
std::vector<bool> own_files(const Tokens& tokens);

/// Those in namespaces and classes, and the lambdas and classes in host functions. What device
/// code declares is left out, since it runs where that code does.
std::vector<Declaration> own_declarations(const Tokens& tokens);

/// A line marker, after which inserted code counts as standing on the token's line.
std::string line_marker(const Tokens& tokens, int token);

}  // namespace simcc
