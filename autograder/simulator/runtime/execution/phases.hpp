// Waiting for a barrier that not all of a block takes part in, or that spans blocks.
#pragma once

#include "execution/lanes.hpp"

namespace sim {

void note_arrival(Thread& thread, Address barrier, bool shared, bool ends_phase, Address caller);
void note_phase_end(Thread& thread, Address barrier, bool shared, Address caller);

/// In a deadlock, fails the launch if a thread of the block waits for a barrier's phase.
void report_endless_wait(const Block& block);

/// Lets other threads run until `has_ended()`. `advice` is for when it never has.
template <class Test>
void wait_for_phase(Thread& thread, Address caller, const char* advice, Test has_ended) {
  thread.sync.caller = caller;
  thread.extras().deadlock_advice = advice;
  thread.waiting_iterations = 0;  // a loop around this makes no progress
  ++thread.segment;
  // Even a lane that need not wait gives way, or it would run ahead of its warp and split requests.
  const bool had_ended = has_ended();
  thread.block->phase_ended |= had_ended;
  do {
    wait_in(&Warp::stalled);
  } while (!had_ended && !has_ended());
  thread.extras().deadlock_advice = nullptr;
}

}  // namespace sim
