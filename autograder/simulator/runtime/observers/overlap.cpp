#include "observers/overlap.hpp"

#include "device.hpp"

namespace sim {
namespace {

template <class Predicate>
void count_wait(Predicate waits_for) {
  if (current->optional_extras) std::erase_if(current->extras().fresh_copies, waits_for);
}

}  // namespace

void count_product(Address caller, std::size_t multiply_adds) {
  if (!device.launch.observers.counters) return;
  counts_at(site_at(caller)).tally.counts[Counter::tensor_multiply_adds] += multiply_adds;
  if (!current->optional_extras) return;
  for (const FreshCopy& copy : current->extras().fresh_copies)
    counts_at(copy.site).tally.counts[Counter::overlapped_copy_bytes] += copy.bytes;
  current->extras().fresh_copies.clear();
}

void count_async_copy(Address caller, std::size_t bytes) {
  if (!device.launch.observers.counters) return;
  const SiteId site = site_at(caller);
  counts_at(site).tally.counts[Counter::async_copy_bytes] += bytes;
  ThreadExtras& extras = current->extras();
  extras.fresh_copies.push_back({site, bytes, extras.batches});
}

void tie_fresh_copies(Address barrier, bool parity) {
  for (FreshCopy& copy : current->extras().fresh_copies) {
    if (copy.barrier != 0) continue;
    copy.barrier = barrier;
    copy.parity = parity;
  }
}

void count_wait_for_phase(Address barrier, bool parity) {
  count_wait(
      [&](const FreshCopy& copy) { return copy.barrier == barrier && copy.parity == parity; });
}

void count_wait_for_batches(std::size_t batches_left) {
  count_wait(
      [&](const FreshCopy& copy) { return copy.batch + batches_left < current->extras().batches; });
}

}  // namespace sim
