// Counts matrix products and asynchronous copies, and how many of the copies run during a product.
// Only the order of one thread's own calls matters, so scheduling cannot change a count.
#pragma once

#include <cstddef>

#include "execution/threads.hpp"

namespace sim {

// All are for the running thread.

/// `multiply_adds` is this thread's share.
void count_product(Address caller, std::size_t multiply_adds);
void count_async_copy(Address caller, std::size_t bytes);

/// Gives the thread's latest copies to a phase of a barrier.
void tie_fresh_copies(Address barrier, bool parity);
void count_wait_for_phase(Address barrier, bool parity);
void count_wait_for_batches(std::size_t batches_left);

}  // namespace sim
