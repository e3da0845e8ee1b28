#include "execution/phases.hpp"

#include <fmt/core.h>

#include "device.hpp"

namespace sim {

void note_arrival(Thread& thread, Address barrier, bool shared, bool ends_phase, Address caller) {
  ++thread.segment;
  ++thread.worker->progress;
  thread.block->phase_ended |= ends_phase;
  const Observers& observers = device.launch.observers;
  if (observers.checks) order_arrival(thread, barrier, shared);
  if (!ends_phase) return;
  if (observers.checks) order_phase_end(thread, barrier, shared);
  if (observers.counters) ++counts_at(site_at(caller)).tally.counts[Counter::barriers];
}

void report_endless_wait(const Block& block) {
  for (const Thread& thread : block.threads) {
    if (!thread.optional_extras || thread.optional_extras->deadlock_advice == nullptr) continue;
    return fail_launch(
        {Kind::Deadlock,
         fmt::format("`{}` waits at a barrier that too few threads reach", device.launch.name()),
         thread.optional_extras->deadlock_advice,
         {{thread.sync.site(), device.launch.describe(thread) + " waits here"}}},
        cudaErrorLaunchTimeout);
  }
}

}  // namespace sim
