// nvcc lets a function run only on the side that its qualifiers name, and g++ knows no such rule.
// So the program's own functions check where they run.
#pragma once

#include "declarations.hpp"
#include "edits.hpp"

namespace simcc {

/// What the program's files say, before they are preprocessed, that limits these checks.
struct SourceFacts {
  bool uses_arch = false;         // so the host runs the device's branch of a function for both
  bool hides_qualifiers = false;  // in macros that only nvcc would fill
};

/// Starts each function with a check from gpulab_sim/sides.hpp. Where a function's qualifiers are
/// in any doubt, it is left alone.
void guard_functions(const Tokens& tokens, const std::vector<Declaration>& declarations,
                     SourceFacts facts, bool uses_thrust, Edits& edits);

}  // namespace simcc
