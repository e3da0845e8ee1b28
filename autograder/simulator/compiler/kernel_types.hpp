// Marks the kernels that a runtime call may be given by address.
#pragma once

#include "edits.hpp"

namespace simcc {

/// Does nothing to a source that has no such call, which spares it the compile time.
void describe_kernels(const Tokens& tokens, Edits& edits);

}  // namespace simcc
