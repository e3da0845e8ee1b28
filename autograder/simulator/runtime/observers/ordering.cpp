#include "observers/ordering.hpp"

#include <unordered_map>
#include <utility>

#include "device.hpp"

namespace sim {
namespace {

constexpr int other_block = 16;
constexpr int other_stream = 17;

Address flag_key(const Thread& thread, Address address, bool shared) {
  return shared ? address ^ (thread.block->number + 1) << 48 : address;
}

void add_acquisition(std::vector<Acquisition>& list, Acquisition next) {
  constexpr std::size_t recent = 64;
  const auto end = list.rbegin() + static_cast<std::ptrdiff_t>(std::min(list.size(), recent));
  const auto known = std::ranges::find(list.rbegin(), end, next.flag, &Acquisition::flag);
  if (known == end) {
    list.push_back(next);
  } else {
    known->releases = std::max(known->releases, next.releases);
  }
}

void move_acquisitions(std::vector<Acquisition>& from, std::vector<Acquisition>& to) {
  for (const Acquisition acquisition : from) add_acquisition(to, acquisition);
  from.clear();
}

std::vector<Acquisition> acquisitions_of(const Thread& thread) {
  std::vector<Acquisition> all = thread.block->order.acquired;
  const auto append = [&](const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
  append(thread.warp->order.acquired);
  if (thread.optional_extras) append(thread.optional_extras->order.acquired);
  return all;
}

Horizon horizon_of(const Thread& thread) {
  Horizon horizon{device.now, thread.block->order.barrier};
  for (int lane = 0; lane < warp_size; ++lane) {
    const Tick seen = thread.warp->order.writes.seen(thread.lane, lane);
    if (seen <= horizon.block) continue;
    horizon.lanes |= 1U << lane;
    horizon.warp = std::max(horizon.warp, seen);
  }
  return horizon;
}

bool covers(const Horizon& horizon, unsigned fencer, Record access) {
  const bool in_lanes = access.thread() / warp_size == fencer / warp_size &&
                        (horizon.lanes >> access.thread() % warp_size & 1) != 0;
  return access.tick() < horizon.block || (in_lanes && access.tick() < horizon.warp) ||
         (access.thread() == fencer && access.tick() < horizon.own);
}

bool is_published_to(const Thread& thread, Record access, std::uint64_t block) {
  std::vector<Acquisition> to_visit = acquisitions_of(thread);
  ++device.launch.order.searches;
  // Breadth first: the answer is nearly always at a flag that the thread itself has read.
  for (std::size_t i = 0; i < to_visit.size(); ++i) {
    const auto [flag, count] = to_visit[i];
    if (std::exchange(flag->search, device.launch.order.searches) != device.launch.order.searches)
      flag->searched = 0;
    if (count <= flag->searched) continue;
    if (const auto entry = flag->by_block.find(block); entry != flag->by_block.end()) {
      for (auto release = entry->second.rbegin(); release != entry->second.rend(); ++release) {
        const Horizon& horizon =
            block == thread.block->number ? release->for_block : release->for_device;
        if (release->number < count && covers(horizon, release->thread, access)) return true;
      }
    }
    for (const auto& [number, acquisition] : flag->inherited) {
      if (number >= flag->searched && number < count) to_visit.push_back(acquisition);
    }
    flag->searched = count;
  }
  return false;
}

[[gnu::always_inline]] inline int distance_in_block(Record earlier, const Thread& thread) {
  const unsigned apart = earlier.thread() ^ thread.id;
  if (earlier.tick() < thread.block->order.barrier || apart == 0) return 0;
  if (apart < warp_size) {
    const WarpOrder& order = thread.warp->order;
    const LaneClocks& clocks = is_read(earlier.access()) ? order.reads : order.writes;
    if (earlier.tick() < clocks.seen(thread.lane, static_cast<int>(earlier.thread() % warp_size)))
      return 0;
  }
  return static_cast<int>(std::bit_width(apart));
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
  block.worker->requests.drop_deferred_reads();
  BlockOrder& order = block.order;
  order.barrier = ++device.now;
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

void order_fence(Thread& thread, bool whole_device) {
  thread.worker->requests.record_deferred_reads();
  ++device.now;
  ThreadOrder& order = thread.extras().order;
  order.any_fence = horizon_of(thread);
  if (whole_device) order.device_fence = order.any_fence;
  thread.block->order.fenced |= whole_device;
  thread.block->order.uses_flags = true;
}

bool release(Thread& thread, Address address, bool shared) {
  const BlockOrder& block = thread.block->order;
  if (!block.uses_flags) return false;
  const ThreadOrder& order = thread.extras().order;
  if (order.any_fence.own == 0 && block.published == 0) return false;

  Flag& flag = device.launch.order.flags[flag_key(thread, address, shared)];
  Flag::Release release{flag.releases++, thread.id, order.device_fence, order.any_fence};
  release.for_device.block = std::max(release.for_device.block, block.published);
  flag.by_block[thread.block->number].push_back(release);
  for (const Acquisition acquisition : acquisitions_of(thread)) {
    if (acquisition.flag != &flag) {
      flag.inherited.emplace_back(release.number, acquisition);
    } else if (acquisition.releases == release.number) {  // it has seen every write but its own
      add_acquisition(thread.extras().order.acquired, {&flag, flag.releases});
    }
  }
  return true;
}

bool acquire(Thread& thread, Address address, bool shared) {
  if (device.launch.order.flags.empty()) return false;
  const auto entry = device.launch.order.flags.find(flag_key(thread, address, shared));
  if (entry == device.launch.order.flags.end()) return false;
  add_acquisition(thread.extras().order.acquired, {&entry->second, entry->second.releases});
  thread.block->order.uses_flags = true;
  return true;
}

bool has_acquired(const Thread& thread, Address address, bool shared) {
  const auto entry = device.launch.order.flags.find(flag_key(thread, address, shared));
  return entry != device.launch.order.flags.end() &&
         std::ranges::any_of(acquisitions_of(thread), [&](Acquisition known) {
           return known.flag == &entry->second && known.releases == entry->second.releases;
         });
}

int distance(Record earlier, const Thread& thread, Tick settled) {
  const Tick tick = earlier.tick();
  if (tick < settled) return 0;
  if (tick >= thread.block->slice_start) return distance_in_block(earlier, thread);
  if (tick >= device.launch.first_tick) return other_block;
  return device.timeline.unordered_at(tick) != nullptr ? other_stream : 0;
}

bool is_ordered_after_all(Record earlier, const Thread& thread) {
  if (earlier.tick() < device.launch.first_tick) return false;
  const std::uint64_t block = block_at(earlier.tick());
  if (block == thread.block->number && distance_in_block(earlier, thread) == 0) return true;
  if (thread.optional_extras && thread.optional_extras->order.observed == earlier) return true;
  return !device.launch.order.flags.empty() && is_published_to(thread, earlier, block);
}

std::uint64_t block_at(Tick tick) {
  return std::prev(
             std::ranges::upper_bound(device.launch.order.slices, tick, {}, &BlockTimeSlice::start))
      ->block;
}

}  // namespace sim
