// The variables that hold a wgmma's sums are its own until a wait, and need a wgmma.fence after
// any other use. The simulator writes the sums at once, and watches the variables.
#pragma once

#include "execution/threads.hpp"

namespace sim {

/// For a wgmma that the running thread has started. Each variable is a float's address, or 0.
void watch_accumulators(std::span<const Address> variables, const AsyncAccess& product);

/// For an ordinary access of the running thread to its stack.
void check_accumulator_use(Address address, std::size_t size, Access access, Address caller);

/// wgmma.fence
void fence_accumulators(Thread& thread);

}  // namespace sim
