// nvcc lets a function run only on the side that its qualifiers name, and g++ knows no such rule.
// So the program's own functions check where they run.
#pragma once

#include "declarations.hpp"
#include "edits.hpp"

namespace simcc {

/// What one preprocessed text cannot tell about its source.
struct SourceFacts {
  const Tokens* for_host = nullptr;  // the text without __CUDA_ARCH__, if the source uses that
  bool hides_qualifiers = false;     // in macros that only nvcc would fill
  bool marks_arithmetic = false;
};

/// Starts each function with a check from gpulab_sim/sides.hpp. Where a function's qualifiers are
/// in any doubt, it is left alone.
void guard_functions(const Tokens& tokens, const std::vector<Declaration>& declarations,
                     SourceFacts facts, bool uses_thrust, Edits& edits);

}  // namespace simcc
