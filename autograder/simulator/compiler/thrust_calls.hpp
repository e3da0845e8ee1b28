// Thrust's CPU back end runs on the host. Its algorithms tell the runtime when they stand for work
// that a GPU would do.
#pragma once

#include "edits.hpp"

namespace simcc {

/// Each Thrust algorithm starts with `using thrust::system::detail::generic::NAME;`. Marks the one
/// at `keyword`, in the block that `brace` opens, and returns false for any other `using`.
bool mark_thrust_call(const Tokens& tokens, Edits& edits, int keyword, int brace);

}  // namespace simcc
