#include "observers/requests.hpp"

#include <unistd.h>

#include <fstream>

#include "device.hpp"

namespace sim {
namespace {

constexpr std::uint64_t most_deferred = 2048;  // more would leave the CPU's cache
constexpr std::uint64_t requests_per_memory_check = 1 << 18;

// Better a clear message than being killed by the operating system.
[[gnu::noinline]] void check_memory_use() {
  long mapped_pages = 0;
  long resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  if (resident_pages > sysconf(_SC_PHYS_PAGES) / 4 * 3) stop_for_lack_of_memory();
}

/// Whether every write to the allocation is ordered before the running block's present.
bool has_no_unordered_writes(const Allocation& allocation) {
  const History& history = allocation.history;
  if (allocation.space == Space::Shared && current->block->optional_async) return false;
  return history.last_write < history.settled ||
         (allocation.space == Space::Shared &&
          history.last_write < current->block->order.ordered_before[1]);
}

CodePlace place_in_code(const Thread& thread, std::uint64_t instruction) {
  CodePlace place{instruction, thread.segment, false, thread.waits};
  bool in_straight_code = true;
  for (const auto* loop = thread.loop; loop != nullptr; loop = loop->outer) {
    const bool repeats = loop->iteration > loop->unroll;
    place.repeats |= repeats && in_straight_code;
    in_straight_code &= !repeats && loop->unroll > 1;
    if (loop->unroll > 1)
      place.instruction = scramble(place.instruction) + loop->iteration % loop->unroll;
  }
  return place;
}

}  // namespace

Request& RequestQueue::open(std::uint64_t key, const CheckedAccess& checked, Access access,
                            Address caller) {
  if (open_count() == capacity) retire(first_open_++);
  if (end_ - first_deferred_ == capacity) record_deferred_reads();
  if (end_ % requests_per_memory_check == 0) {
    check_memory_use();
    device.progress.update();
  }
  Allocation& allocation = checked.allocation;
  Request& request = ring_[slot(end_)];
  request.caller = caller;
  request.position = current->position;
  request.valid = {allocation.base + allocation.first,
                   allocation.end - allocation.first - checked.size + 1};
  request.allocation = &allocation;
  request.warp = current->warp;
  request.lanes = 0;
  request.site = checked.site;
  request.size = checked.size;
  request.access = access;
  request.has_matrix_rows = request.is_async = false;
  request.deferred = access == Access::Read && device.launch.observers.checks &&
                     has_no_unordered_writes(allocation);
  if (request.deferred) allocation.history.last_deferred = end_;
  std::uint64_t& newest = newest_in_bucket_[scramble(key) >> (64 - bucket_bits)];
  keys_[slot(end_)] = {key, newest, place_in_code(*current, key - current->position)};
  newest = end_++;
  ++current->requests_opened;
  return request;
}

Request& RequestQueue::find(const CheckedAccess& checked, Access access, std::size_t piece,
                            Address caller) {
  if (!ring_) [[unlikely]] {
    ring_ = ZeroedArray<Request>(capacity + 1);  // a thread's next_request may be one past the last
    keys_ = ZeroedArray<Key>(capacity);
    newest_in_bucket_ = ZeroedArray<std::uint64_t>(1U << bucket_bits);
    first_of_generation_ = &ring_[0];
  }
  Thread& thread = *current;
  const std::uint64_t instruction = (piece << 20 | checked.site << 3 |
                                     (checked.is_shared() ? 2 : 0) | (is_read(access) ? 1 : 0)) *
                                    0xc2b2ae3d27d4eb4f;
  while (true) {
    const std::uint64_t key = thread.position + instruction;
    std::uint64_t number = newest_in_bucket_[scramble(key) >> (64 - bucket_bits)];
    while (number >= first_open_ && keys_[slot(number)].value != key) {
      number = keys_[slot(number)].earlier_in_bucket;
    }
    if (number < first_open_) return open(key, checked, access, caller);
    Request& request = ring_[slot(number)];
    if ((request.lanes & thread.lane_bit) == 0) return request;
    thread.position += iteration_step << 7;  // it is back here by recursion or an unmarked loop
  }
}

void RequestQueue::retire(std::uint64_t number) {
  Request& request = ring_[slot(number)];
  request.caller = 0;
  if (request.deferred && request.allocation->space != Space::Shared) {
    record_reads(request, all_lanes);
    request.deferred = false;
  }
  if (device.section.active && request.allocation->space != Space::Shared) note_device_use(request);
  if (device.launch.observers.counters)
    device.launch.instructions.observe(request, keys_[slot(number)].place);
}

void RequestQueue::retire_if_full(Lanes lanes) {
  for (std::uint64_t number = first_open_; number < end_; ++number) {
    const Request& request = ring_[slot(number)];
    if ((lanes & ~request.lanes) != 0 || request.warp != ring_[slot(end_ - 1)].warp) return;
  }
  retire_all();
}

void RequestQueue::retire_all() {
  if (open_count() == 0) return;
  for (; first_open_ < end_; ++first_open_) retire(first_open_);
  while (first_deferred_ < end_ && !ring_[slot(first_deferred_)].deferred) ++first_deferred_;
  if (end_ - first_deferred_ > most_deferred) record_deferred_reads();
  begin_generation();
}

void RequestQueue::drop_deferred_reads() {
  first_deferred_ = end_;
  begin_generation();
}

// Starting again at the front keeps the ring in the CPU's cache.
void RequestQueue::begin_generation() {
  if (first_deferred_ == end_) ring_start_ = end_;
  if (ring_) first_of_generation_ = &ring_[slot(end_)];
  ++generation_;
}

void RequestQueue::record_reads_of(Allocation* allocation) {
  // The running thread's reads go last, since the detector asks whether the latest one is its own.
  for (const bool own_turn : {false, true}) {
    for (std::uint64_t number = first_deferred_; number < end_; ++number) {
      Request& request = ring_[slot(number)];
      if (!request.deferred || (allocation != nullptr && request.allocation != allocation))
        continue;
      const Lanes own = current != nullptr && current->warp == request.warp ? current->lane_bit : 0;
      record_reads(request, own_turn ? own : ~own);
      request.deferred = !own_turn && (request.lanes & own) != 0;
    }
  }
  if (allocation != nullptr) {
    allocation->history.last_deferred = 0;
  } else {
    first_deferred_ = end_;
  }
}

void RequestQueue::close_shortcuts() {
  record_deferred_reads();
  for (first_shortcut_ = std::max(first_shortcut_, first_open_); first_shortcut_ < end_;
       ++first_shortcut_) {
    ring_[slot(first_shortcut_)].caller = 0;
  }
}

}  // namespace sim
