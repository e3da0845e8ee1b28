// What bulk copies need of an mbarrier. The rest is in gpulab_sim/mbarrier.hpp.
#pragma once

#include "execution/async_state.hpp"

namespace sim {

/// The loads that the barrier's running phase waits for.
AsyncGroupPointer loads_of_phase(Address barrier, Address caller);

/// Counts the bytes of such a load, which may end the phase.
void complete_bytes(Address barrier, std::uint64_t bytes, Address caller);

}  // namespace sim
