#include "observers/ordering.hpp"

#include <utility>

#include "observers/async_races.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr int other_block = 16;
constexpr int other_stream = 17;

[[gnu::always_inline]] inline int distance_in_block(Record earlier, const Thread& thread,
                                                    Space space) {
  const unsigned apart = earlier.thread() ^ thread.id;
  const Tick barrier = thread.block->order.ordered_before[space == Space::Shared ? 1 : 0];
  if (earlier.tick() < barrier || apart == 0) return 0;
  if (apart < warp_size) {
    const WarpOrder& order = thread.warp->order;
    const LaneClocks& clocks = is_read(earlier.access()) ? order.reads : order.writes;
    if (earlier.tick() < clocks.seen(thread.lane, static_cast<int>(earlier.thread() % warp_size)))
      return 0;
  }
  return static_cast<int>(std::bit_width(apart));
}

bool precedes_last_wait(Record earlier, const Thread& thread) {
  if (!thread.optional_extras) return false;
  const auto& arrivals = thread.optional_extras->order.arrivals;
  return arrivals && earlier.tick() < (*arrivals)[earlier.thread()];
}

}  // namespace

void LaneClocks::meet(std::uint32_t lanes, bool whole_warp) {
  if (whole_warp) {
    all_ = device.now;
    pairs_.clear();
    return;
  }
  std::array<Tick, warp_size> joined{};
  if (pairs_.empty()) {
    joined.fill(all_);
    pairs_.assign(warp_size, joined);
  }
  for_each_lane(lanes, [&](int lane) {
    for (int other = 0; other < warp_size; ++other)
      joined[other] = std::max(joined[other], pairs_[lane][other]);
  });
  for_each_lane(lanes, [&](int lane) { joined[lane] = device.now; });
  for_each_lane(lanes, [&](int lane) { pairs_[lane] = joined; });
}

void begin_time_slice(Block& block) {
  if (!device.launch.order.slices.empty() &&
      device.launch.order.slices.back().block == block.number)
    return;
  block.worker->requests.close_shortcuts();
  block.slice_start = ++device.now;
  device.launch.order.slices.push_back({device.now, block.number});
}

void order_block(Block& block) {
  BlockOrder& order = block.order;
  if (!order.next_barrier_orders[1]) block.worker->requests.record_deferred_reads();
  block.worker->requests.drop_deferred_reads();
  order.barrier = ++device.now;
  for (const int shared : {0, 1}) {
    if (order.next_barrier_orders[shared]) order.ordered_before[shared] = device.now;
  }
  if (std::exchange(order.fenced, false)) order.published = device.now;
  if (!order.uses_flags) return;
  for (Warp& warp : block.warps) move_acquisitions(warp.order.acquired, order.acquired);
  for (Thread& thread : block.threads) {
    if (thread.optional_extras) move_acquisitions(thread.extras().order.acquired, order.acquired);
  }
}

void order_lanes(Warp& warp, std::uint32_t lanes, bool writes_too) {
  warp.threads->worker->requests.record_deferred_reads();
  ++device.now;
  warp.order.reads.meet(lanes, lanes == warp.existing);
  if (writes_too) warp.order.writes.meet(lanes, lanes == warp.existing);
  const Block& block = *warp.threads->block;
  if (!block.order.uses_flags) return;

  // What any of the lanes has acquired, or has fenced, now holds for them all.
  Horizon fenced{0, block.order.barrier, 0, 0};
  for_each_lane(lanes, [&](int lane) {
    if (!warp.threads[lane].optional_extras) return;
    ThreadOrder& order = warp.threads[lane].extras().order;
    move_acquisitions(order.acquired, warp.order.acquired);
    if (order.device_fence.own <= block.order.barrier) return;
    fenced.lanes |= order.device_fence.lanes | 1U << lane;
    fenced.warp = std::max(fenced.warp, order.device_fence.own);
  });
  for_each_lane(fenced.lanes != 0 ? lanes : 0, [&](int lane) {
    ThreadOrder& order = warp.threads[lane].extras().order;
    fenced.own = std::max<Tick>(order.device_fence.own, 1);
    order.device_fence = fenced;
    if (order.any_fence.own <= fenced.own) order.any_fence = fenced;
  });
}

int distance(Record earlier, const Thread& thread, const Allocation& allocation) {
  const Tick tick = earlier.tick();
  if (tick < allocation.history.settled) return 0;
  if (tick >= thread.block->slice_start)
    return distance_in_block(earlier, thread, allocation.space);
  if (tick >= device.launch.first_tick)
    return tick < device.launch.order.grid_barrier ? 0 : other_block;
  return device.timeline.unordered_at(tick) != nullptr ? other_stream : 0;
}

bool is_ordered_after_all(Record earlier, const Thread& thread, const Allocation& allocation) {
  if (earlier.tick() < device.launch.first_tick) return false;
  const std::uint64_t block = block_at(earlier.tick());
  const bool same_block = block == thread.block->number;
  if (same_block && (distance_in_block(earlier, thread, allocation.space) == 0 ||
                     precedes_last_wait(earlier, thread)))
    return true;
  if (thread.optional_extras && thread.optional_extras->order.observed == earlier) return true;
  if (thread.block->order.uses_flags && is_published_to(thread, earlier, block)) return true;
  return same_block && is_read(earlier.access()) && thread.block->optional_async &&
         precedes_ended_product(earlier, thread);
}

bool is_plainly_before(Record earlier, const Thread& thread) {
  return distance_in_block(earlier, thread, Space::Shared) == 0 ||
         precedes_last_wait(earlier, thread);
}

bool is_before(Record earlier, const Thread& thread) {
  return is_plainly_before(earlier, thread) ||
         is_published_to(thread, earlier, thread.block->number);
}

std::uint64_t block_at(Tick tick) {
  return std::prev(
             std::ranges::upper_bound(device.launch.order.slices, tick, {}, &BlockTimeSlice::start))
      ->block;
}

}  // namespace sim
