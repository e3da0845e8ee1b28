// All `extern __shared__` arrays are the same memory, so only their names show that a program takes
// them for separate ones.
#pragma once

#include "edits.hpp"

namespace simcc {

/// In a file that has several such names, makes each `name[...]` tell the runtime which it is.
void mark_shared_aliases(const Tokens& tokens, Edits& edits);

}  // namespace simcc
