// The parts of the C and C++ libraries that the device lacks. Their headers are precompiled or
// their code is prebuilt, so they cannot check where they run. Device code that names one does.
#pragma once

#include "declarations.hpp"
#include "edits.hpp"

namespace simcc {

void guard_library_uses(const Tokens& tokens, const std::vector<Declaration>& declarations,
                        Edits& edits);

}  // namespace simcc
