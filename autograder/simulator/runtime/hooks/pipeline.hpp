// Asynchronous copies into shared memory.
#pragma once

#include "observers/races.hpp"

namespace sim {

/// For a read of unset bytes. If a copy into them is under way, reports that race and returns true.
bool races_with_async_copy(const CheckedAccess& checked);

}  // namespace sim
