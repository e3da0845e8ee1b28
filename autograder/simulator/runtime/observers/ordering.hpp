// Which accesses within a launch are ordered before which: by barriers, by warp operations, and
// by a flag that one thread releases and another acquires.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <unordered_map>
#include <vector>

#include "core/card.hpp"
#include "gpulab_sim/abi.hpp"
#include "memory/history.hpp"

namespace sim {

struct Thread;
struct Warp;
struct Block;
struct Flag;
struct Allocation;

using gpulab_sim::abi::Order;
using gpulab_sim::abi::Scope;
constexpr bool acquires(Order order) { return order != Order::Relaxed && order != Order::Release; }
constexpr bool releases(Order order) {
  return order == Order::Release || order == Order::AcquireRelease;
}

/// What a thread came after when it executed a fence.
struct Horizon {
  Tick own = 0;    // its own accesses before this; 0 if there was no fence
  Tick block = 0;  // all of its block's
  Tick warp = 0;   // those of `lanes`
  std::uint32_t lanes = 0;
};

/// A read of a flag: it comes after the first `releases` fenced writes to it.
struct Acquisition {
  Flag* flag;
  std::size_t releases;
  std::uint64_t block = UINT64_MAX;  // the reader's, for which a narrow scope is enough
};

/// The fenced writes to one word, in order. A reader refers to a prefix of them, which keeps a
/// lock or a ticket counter linear in the number of its users.
struct Flag {
  struct Release {
    std::size_t number;
    unsigned thread;
    Horizon for_device;
    Horizon for_block;
  };
  std::size_t releases = 0;
  std::unordered_map<std::uint64_t, std::vector<Release>> by_block;
  std::vector<std::pair<std::size_t, Acquisition>> inherited;  // what the writers had acquired

  std::uint64_t search = 0;               // the last search that came here, and how far it looked
  std::array<std::size_t, 2> searched{};  // for readers in other blocks, and in the writer's
};
using Flags = std::unordered_map<Address, Flag>;

/// A barrier whose arrivals are releases of a flag. A wait acquires those of the ended phases.
struct Phases {
  Acquisition ended{};
  // When each thread of the block last arrived. It spares most searches of the flag.
  std::vector<Tick> arrivals;
  std::shared_ptr<const std::vector<Tick>> ended_arrivals;
};

/// All that a thread came after at some moment.
struct Viewpoint {
  unsigned thread;
  Horizon horizon;
  std::vector<Acquisition> acquired;
};

struct ThreadOrder {
  Horizon device_fence;
  Horizon any_fence;
  std::vector<Acquisition> acquired;
  std::vector<Acquisition> relaxed_reads;             // which its next fence acquires
  std::shared_ptr<const std::vector<Tick>> arrivals;  // at the last barrier that it waited for
  Record observed;                                    // the last write that it polled
};

/// For each pair of lanes, the time before which the one comes after the other's accesses.
class LaneClocks {
 public:
  [[nodiscard]] Tick seen(int lane, int other) const {
    return pairs_.empty() ? all_ : pairs_[lane][other];
  }
  void meet(std::uint32_t lanes, bool whole_warp);

 private:
  Tick all_ = 0;
  std::vector<std::array<Tick, warp_size>> pairs_;  // only after a meeting of part of the warp
};

struct WarpOrder {
  LaneClocks writes;  // only __syncwarp() orders these
  LaneClocks reads;   // a value read before a shuffle or vote has arrived, so they order reads too
  std::vector<Acquisition> acquired;
};

struct BlockOrder {
  Tick barrier = 0;
  // A barrier of OpenCL's may order only global memory, or only shared. These are in that order.
  std::array<bool, 2> next_barrier_orders = {true, true};
  std::array<Tick, 2> ordered_before = {};
  Tick published = 0;   // the last barrier that came after a fence
  bool fenced = false;  // since the last barrier
  bool uses_flags = false;
  bool states_orders = false;  // as cuda::atomic does
  bool released_in_global = false;
  Flags flags;  // in shared memory
  std::unordered_map<Address, Phases> phases;
  std::vector<Acquisition> acquired;
};

/// A time in which one block runs, and no other.
struct BlockTimeSlice {
  Tick start;
  std::uint64_t block;
};

struct LaunchOrder {
  std::vector<BlockTimeSlice> slices;
  Flags flags;
  std::deque<Flags> of_ended_blocks;  // those that other flags may refer to
  std::deque<Flag> summaries;
  std::unordered_map<Address, Phases> phases;
  std::unordered_map<SiteId, Scope> narrow_scopes;  // of the atomics that have one
  Tick grid_barrier = 0;
  std::uint64_t searches = 0;
};

// Events.
void begin_time_slice(Block& block);
void order_block(Block& block);
void order_block_end(Block& block);
void order_lanes(Warp& warp, std::uint32_t lanes, bool writes_too);
void order_fence(Thread& thread, bool whole_device, Order kind);
/// Returns whether the thread had fenced, so that the write publishes something.
bool release(Thread& thread, Address address, bool shared);
/// For a write that is itself a release, and needs no fence.
void release_all(Thread& thread, Address address, bool shared, bool whole_device);
/// Returns whether a fenced write to the flag has happened.
bool acquire(Thread& thread, Address address, bool shared, Order kind = Order::Acquire,
             bool whole_device = true);
void move_acquisitions(std::vector<Acquisition>& from, std::vector<Acquisition>& to);
void order_arrival(Thread& thread, Address barrier, bool shared);
void order_phase_end(Thread& thread, Address barrier, bool shared);
void order_wait(Thread& thread, Address barrier, bool shared);

// Questions.

/// 0 if the access is plainly ordered before the thread's present. Otherwise it grows with the
/// group that would have to synchronise: 1 to 10 within a block, then the grid, then streams.
int distance(Record earlier, const Thread& thread, const Allocation& allocation);

/// The exact answer, for an access whose distance is not 0.
bool is_ordered_after_all(Record earlier, const Thread& thread, const Allocation& allocation);

/// The same for shared memory, where the earlier thread is of the same block.
bool is_before(Record earlier, const Thread& thread);
/// A quick part of that, which knows only the last of the thread's mbarriers, and no flags.
bool is_plainly_before(Record earlier, const Thread& thread);

Viewpoint viewpoint_of(const Thread& thread);
/// For an access of the viewpoint's own block.
bool is_seen_from(const Viewpoint& viewpoint, Record access, std::uint64_t block);

/// Whether flags put the thread after an access of that block.
bool is_published_to(const Thread& thread, Record access, std::uint64_t block);

/// Whether the thread comes after every fenced write to the flag so far.
bool has_acquired(const Thread& thread, Address address, bool shared);

/// The block that ran at a tick of this launch.
std::uint64_t block_at(Tick tick);

}  // namespace sim
