// Has the runtime watch the local variables of device code that can go wrong unseen: those that
// start unset, and arrays that are reached through pointers.
#pragma once

#include <optional>
#include <set>
#include <string_view>

#include "edits.hpp"

namespace simcc {

class Locals {
 public:
  Locals(const Tokens& tokens, Edits& edits) : tokens_(tokens), edits_(edits) {}

  /// Deals with the declarations directly within the braces at `open`, in the body at `function`.
  void watch_block(int open, int function);

 private:
  void watch_declaration(int first, int semicolon, int close);
  void watch_counter(int keyword);
  bool becomes_pointer(int name, int semicolon, int close);
  bool takes_array_by_reference(std::string_view function);

  const Tokens& tokens_;
  Edits& edits_;
  std::optional<std::set<std::string_view>> taking_arrays_;
};

}  // namespace simcc
