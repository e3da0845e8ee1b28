// Asynchronous copies into shared memory.
#pragma once

#include "observers/races.hpp"

namespace sim {

/// For a read of unset bytes. If a copy into them is under way, reports that race and returns true.
bool races_with_async_copy(const CheckedAccess& checked);

/// Finishes the block's copies that the barrier's phases before this one have waited for.
void finish_copies(Block& block, Address barrier, std::uint64_t phase);

}  // namespace sim
