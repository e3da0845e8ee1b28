// Marks the device functions that may call themselves. A GPU gives them a small stack.
#pragma once

#include <optional>
#include <set>
#include <string_view>

#include "edits.hpp"

namespace simcc {

class Recursion {
 public:
  Recursion(const Tokens& tokens, Edits& edits) : tokens_(tokens), edits_(edits) {}

  /// To be called for each __device__ function, in the order of the source.
  void visit_function(int qualifier, std::optional<int> body);

 private:
  const Tokens& tokens_;
  Edits& edits_;
  std::set<std::string_view> unfinished_;  // every cycle of calls has a call of one of these
};

}  // namespace simcc
