// Order through memory: one thread releases a flag or a barrier, and another acquires it.
#include <utility>

#include "observers/ordering.hpp"

#include "device.hpp"

namespace sim {
namespace {

Flags& flags_of(const Thread& thread, bool shared) {
  return shared ? thread.block->order.flags : device.launch.order.flags;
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

Horizon begin_release(Thread& thread) {
  thread.worker->requests.record_deferred_reads();
  ++device.now;
  thread.block->order.uses_flags = true;
  return horizon_of(thread);
}

// Each release copies what its thread has acquired. So that a histogram of ordered atomics stays
// linear, a long list becomes one flag that stands for it.
void shorten(std::vector<Acquisition>& list) {
  constexpr std::size_t longest = 8;
  if (list.size() <= longest) return;
  Flag& all = device.launch.order.summaries.emplace_back();
  for (const Acquisition acquisition : list) all.inherited.emplace_back(0, acquisition);
  list = {{&all, 1}};
}

Flag& publish(Thread& thread, Address address, bool shared, const Horizon& for_device,
              const Horizon& for_block) {
  Flag& flag = flags_of(thread, shared)[address];
  thread.block->order.released_in_global |= !shared;
  Flag::Release release{flag.releases++, thread.id, for_device, for_block};
  release.for_device.block = std::max(release.for_device.block, thread.block->order.published);
  flag.by_block[thread.block->number].push_back(release);
  for (const Acquisition acquisition : acquisitions_of(thread)) {
    if (acquisition.flag != &flag) {
      flag.inherited.emplace_back(release.number, acquisition);
    } else if (acquisition.releases == release.number) {  // it has seen every write but its own
      add_acquisition(thread.extras().order.acquired, {&flag, flag.releases, thread.block->number});
    }
  }
  return flag;
}

Flag* find_flag(const Thread& thread, Address address, bool shared) {
  Flags& flags = flags_of(thread, shared);
  if (flags.empty()) return nullptr;
  const auto entry = flags.find(address);
  return entry == flags.end() ? nullptr : &entry->second;
}

bool is_within_scope(const Flag& flag, const Thread& reader, bool whole_device) {
  return whole_device || flag.by_block.contains(reader.block->number);
}

Phases& phases_of(Thread& thread, Address barrier, bool shared) {
  return (shared ? thread.block->order.phases : device.launch.order.phases)[barrier];
}

bool search_flags(std::vector<Acquisition> to_visit, std::uint64_t own_block, Record access,
                  std::uint64_t block) {
  ++device.launch.order.searches;
  // Breadth first: the answer is nearly always at a flag that the thread itself has read.
  for (std::size_t i = 0; i < to_visit.size(); ++i) {
    const auto [flag, count, reader] = to_visit[i];
    if (std::exchange(flag->search, device.launch.order.searches) != device.launch.order.searches)
      flag->searched = {};
    const bool is_near = block == reader || block == own_block;
    std::size_t& searched = flag->searched[is_near ? 1 : 0];
    if (count <= searched) continue;
    if (const auto entry = flag->by_block.find(block); entry != flag->by_block.end()) {
      for (auto release = entry->second.rbegin(); release != entry->second.rend(); ++release) {
        const Horizon& horizon = is_near ? release->for_block : release->for_device;
        if (release->number < count && covers(horizon, release->thread, access)) return true;
      }
    }
    for (const auto& [number, acquisition] : flag->inherited) {
      if (number >= searched && number < count) to_visit.push_back(acquisition);
    }
    searched = count;
  }
  return false;
}

}  // namespace

void move_acquisitions(std::vector<Acquisition>& from, std::vector<Acquisition>& to) {
  for (const Acquisition acquisition : from) add_acquisition(to, acquisition);
  from.clear();
}

bool is_published_to(const Thread& thread, Record access, std::uint64_t block) {
  return search_flags(acquisitions_of(thread), thread.block->number, access, block);
}

Viewpoint viewpoint_of(const Thread& thread) {
  return {thread.id, horizon_of(thread), acquisitions_of(thread)};
}

bool is_seen_from(const Viewpoint& viewpoint, Record access, std::uint64_t block) {
  return covers(viewpoint.horizon, viewpoint.thread, access) ||
         search_flags(viewpoint.acquired, block, access, block);
}

void order_block_end(Block& block) {
  if (block.order.released_in_global && !block.order.flags.empty())
    device.launch.order.of_ended_blocks.push_back(std::move(block.order.flags));
}

void order_fence(Thread& thread, bool whole_device, Order kind) {
  ThreadOrder& order = thread.extras().order;
  if (acquires(kind)) {
    thread.block->order.uses_flags = true;
    std::erase_if(order.relaxed_reads, [&](Acquisition read) {
      if (!is_within_scope(*read.flag, thread, whole_device)) return false;
      add_acquisition(order.acquired, read);
      return true;
    });
  }
  if (!releases(kind)) return;
  order.any_fence = begin_release(thread);
  if (whole_device) order.device_fence = order.any_fence;
  thread.block->order.fenced |= whole_device;
}

bool release(Thread& thread, Address address, bool shared) {
  const BlockOrder& block = thread.block->order;
  if (!block.uses_flags) return false;
  const ThreadOrder& order = thread.extras().order;
  if (order.any_fence.own == 0 && block.published == 0) return false;
  publish(thread, address, shared, order.device_fence, order.any_fence);
  return true;
}

void release_all(Thread& thread, Address address, bool shared, bool whole_device) {
  const Horizon horizon = begin_release(thread);
  ThreadOrder& order = thread.extras().order;
  for (auto* list : {&order.acquired, &thread.warp->order.acquired, &thread.block->order.acquired})
    shorten(*list);
  publish(thread, address, shared, whole_device ? horizon : order.device_fence, horizon);
}

bool acquire(Thread& thread, Address address, bool shared, Order kind, bool whole_device) {
  Flag* flag = find_flag(thread, address, shared);
  if (flag == nullptr) return false;
  ThreadOrder& order = thread.extras().order;
  const bool at_once = acquires(kind) && is_within_scope(*flag, thread, whole_device);
  add_acquisition(at_once ? order.acquired : order.relaxed_reads,
                  {flag, flag->releases, thread.block->number});
  thread.block->order.uses_flags = true;
  return true;
}

bool has_acquired(const Thread& thread, Address address, bool shared) {
  const Flag* flag = find_flag(thread, address, shared);
  return flag != nullptr && std::ranges::any_of(acquisitions_of(thread), [&](Acquisition known) {
           return known.flag == flag && known.releases == flag->releases;
         });
}

void order_arrival(Thread& thread, Address barrier, bool shared) {
  release_all(thread, barrier, shared, true);
  if (!shared) return;
  std::vector<Tick>& arrivals = phases_of(thread, barrier, shared).arrivals;
  arrivals.resize(thread.block->threads.size());
  arrivals[thread.id] = device.now;
}

void order_phase_end(Thread& thread, Address barrier, bool shared) {
  Phases& phases = phases_of(thread, barrier, shared);
  Flag* flag = find_flag(thread, barrier, shared);
  phases.ended = {flag, flag->releases};
  if (shared) phases.ended_arrivals = std::make_shared<std::vector<Tick>>(phases.arrivals);
}

void order_wait(Thread& thread, Address barrier, bool shared) {
  const Phases& phases = phases_of(thread, barrier, shared);
  if (phases.ended.flag == nullptr) return;
  ThreadOrder& order = thread.extras().order;
  add_acquisition(order.acquired, phases.ended);
  order.arrivals = phases.ended_arrivals;
  thread.block->order.uses_flags = true;
}

}  // namespace sim
