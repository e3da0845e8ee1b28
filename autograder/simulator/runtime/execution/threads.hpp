// The state of a resident block, and of its warps and threads.
#pragma once

#include <array>
#include <bit>
#include <map>
#include <memory>
#include <vector>

#include "core/card.hpp"
#include "execution/async_state.hpp"
#include "gpulab_sim/abi.hpp"
#include "gpulab_sim/mbarrier.hpp"
#include "memory/shared_memory.hpp"
#include "observers/ordering.hpp"
#include "observers/shared_aliases.hpp"

// Programs see these as constants (gpulab_sim/language.hpp).
extern "C" {
[[gnu::tls_model("initial-exec")]] extern __thread uint3 threadIdx;
[[gnu::tls_model("initial-exec")]] extern __thread uint3 blockIdx;
}

namespace sim {

using gpulab_sim::abi::Number;
using gpulab_sim::abi::WarpOp;
using Lanes = std::uint32_t;  // a bit for each lane of a warp
inline constexpr Lanes all_lanes = ~Lanes{0};

template <class Visit>
void for_each_lane(Lanes lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(std::countr_zero(lanes));
}

/// The barrier or warp operation that a thread waits in.
struct PendingSync {
  std::uint64_t value;  // given, then received
  Address caller;
  Lanes mask;
  int source;  // a lane, or a barrier's id
  WarpOp op;
  Number type;

  [[nodiscard]] SiteId site() const { return site_at(caller); }
};

/// Marks a thread whose value may stem from a shuffle that read an absent lane.
struct Taint {
  SiteId site = no_site;
  Number type{};
  std::uint8_t source = 0;
  std::uint16_t reader = 0;
};

struct AsyncCopy {
  Address to;
  std::size_t size;
  Address caller;
  std::uint64_t batch;
  std::array<char, 16> data;
  bool missed_wait = false;  // one came before its commit
  Address barrier = 0;       // whose phase cannot end without it
  std::uint64_t phase = 0;
};

/// The mbarrier that a thread waits at, as it last saw it.
struct AwaitedBarrier {
  Address address = 0;
  gpulab_sim::abi::BarrierState state{};
};

/// A copy that counts as overlapped if its thread's next matrix product comes before its wait.
struct FreshCopy {
  SiteId site;
  std::size_t bytes;
  std::uint64_t batch;
  Address barrier = 0;
  bool parity = false;  // of that barrier's phase
};

/// What few threads need, kept apart so that starting a thread is cheap.
struct ThreadExtras {
  ThreadOrder order;
  std::array<std::pair<Address, std::uint64_t>, 4> polled{};  // recent flags and their values
  std::uint64_t polls = 0;
  double clock_reading = 0;  // in cycles since the launch began
  std::uint64_t work_at_clock_reading = 0;
  double idle_cycles = 0;  // that it has spent reading the clock since its last access
  const char* deadlock_advice = nullptr;  // while it waits for a barrier
  AwaitedBarrier awaited;
  std::vector<AsyncCopy> copies;
  std::vector<FreshCopy> fresh_copies;
  std::uint64_t batches = 0;
  std::vector<const char*> recursive_calls;  // of functions that may call themselves
  std::size_t recursion_array_bytes = 0;     // of the local arrays in those calls
  std::vector<Range> grid_constants;
  std::vector<Accumulators> accumulators;
  bool has_wgmma_fence = false;
  unsigned registers = 0;  // if setmaxnreg has said
};

struct Request;
struct Warp;
struct Worker;
namespace opencl {
struct WorkItem;
}

struct alignas(64) Thread {
  // What an access needs comes first, in one cache line.
  Request* next_request = nullptr;  // the one that its next access most likely joins
  /// A hash of the iteration counts of the loops that it is in. Bit 0 says that one of them may
  /// be waiting for another thread, and the next seven hold their number.
  std::uint64_t position = 0;
  std::uint64_t work = 0;
  Block* block = nullptr;
  Range stack;
  Lanes lane_bit = 0;
  std::uint32_t requests_opened = 0;  // since it last waited
  std::uint32_t requests_generation = 0;
  std::uint16_t id = 0;
  std::uint8_t lane = 0;
  bool binding_static = false;
  bool converting_arguments = false;
  bool has_accumulators = false;

  gpulab_sim::abi::LocalState* locals = nullptr;  // those that need checking, latest first
  gpulab_sim::abi::LoopState* loop = nullptr;     // the innermost
  /// Differs between warps, and changes wherever a compiler must take all memory to have changed.
  std::uint32_t segment = 0;
  std::uint32_t waits = 0;  // for its loads, at the ends of iterations
  void* context = nullptr;  // null until it first waits
  Worker* worker = nullptr;
  Warp* warp = nullptr;
  uint3 index{};
  std::uint32_t waiting_iterations = 0;
  bool used_flag = false;  // it has made an atomic of the kind that takes a lock or reads a flag
  bool carry = false;      // of PTX's add.cc
  Address last_atomic = 0;
  Address stated_caller = 0;  // while it runs an asm statement, or OpenCL C
  opencl::WorkItem* work_item = nullptr;
  Taint taint;
  std::unique_ptr<ThreadExtras> optional_extras;
  PendingSync sync{};

  void restart(std::uint64_t first_position) {
    position = first_position;
    locals = nullptr;
    loop = nullptr;
    segment = first_position >> 32;
    waits = 0;
    work = 0;
    requests_generation = 0;
    binding_static = false;
    converting_arguments = false;
    has_accumulators = false;
    context = nullptr;
    waiting_iterations = 0;
    used_flag = false;
    last_atomic = 0;
    stated_caller = 0;
    taint = {};
    optional_extras.reset();
  }

  [[nodiscard]] bool in_waiting_loop() const { return (position & 1) != 0; }
  [[nodiscard]] unsigned loop_depth() const { return position >> 1 & 127; }
  [[nodiscard]] bool awaits_mbarrier() const {
    return optional_extras && optional_extras->awaited.address != 0;
  }
  ThreadExtras& extras() {
    if (!optional_extras) optional_extras = std::make_unique<ThreadExtras>();
    return *optional_extras;
  }
};

/// How long a warp would have taken so far, if it ran alone, and its latest round of loads.
struct WarpTime {
  double cycles = 0;
  std::uint32_t segment = 0;
  int loads = 0;
  double latency = 0;
  std::uint64_t last_value = 0;  // that its first lane loaded
};

struct Warp {
  Thread* threads = nullptr;
  Lanes existing = 0;
  Lanes live = 0;
  // A live lane that is not running is in exactly one of these.
  Lanes ready = 0;
  Lanes stalled = 0;  // waiting for a value in memory to change
  Lanes at_barrier = 0;
  Lanes at_warp_op = 0;
  WarpOrder order = {};
  mutable WarpTime time = {};
  double clock_reading = 0;  // the latest of any lane
};

/// The threads that wait at a barrier.
struct Arrivals {
  const Thread* first = nullptr;
  bool at_one_barrier = true;
  int votes = 0;
};

/// The barrier of a tile of several warps.
struct TileBarrier {
  std::uint64_t arrivals = 0;
  std::array<std::vector<char>, 2> values;  // that its warps have brought, in even and odd phases
};

inline constexpr unsigned barriers_per_block = 16;
/// The id of PTX's `bar.sync 0`. It pairs up with any __syncthreads(), wherever that stands.
inline constexpr int first_ptx_barrier = 1 << 30;

/// One that PTX uses with a thread count.
struct NamedBarrier {
  std::uint16_t arrived = 0;
  std::uint16_t phase = 0;
};

/// What starts afresh for each block of a grid.
struct BlockState {
  std::uint64_t number = 0;
  uint3 index{};
  std::size_t live = 0;
  std::int64_t steps_left = 0;
  std::uint64_t busiest_work = 0;  // of the threads that have ended

  Arrivals arrivals = {};
  int votes = 0;             // at the last barrier
  Address last_barrier = 0;  // its caller
  bool phase_ended = false;  // so stalled threads may go on
  Tick slice_start = 0;      // when it last began or went on running
  std::map<Address, TileBarrier> tiles = {};
  BlockOrder order = {};
  std::size_t static_shared_bytes = 0;
  AliasStores alias_stores = {};
  std::array<NamedBarrier, barriers_per_block> named_barriers = {};
  std::unique_ptr<AsyncState> optional_async = {};

  AsyncState& async() {
    if (!optional_async) optional_async = std::make_unique<AsyncState>();
    return *optional_async;
  }
};

struct Block : BlockState {
  Worker* worker = nullptr;
  uint3 shape{};
  std::vector<Thread> threads;
  std::vector<Warp> warps;
  std::vector<SharedClaim> claims;
};

inline uint3 coordinates(std::uint64_t number, dim3 size) {
  return {static_cast<unsigned>(number % size.x), static_cast<unsigned>(number / size.x % size.y),
          static_cast<unsigned>(number / size.x / size.y)};
}

/// Null in host code. Programs read it too.
[[gnu::tls_model("initial-exec")]] inline thread_local Thread* current asm("gpulab_sim_thread") =
    nullptr;

// SIM_CALLER, for a function that inline PTX or OpenCL C calls too.
#define SIM_DEVICE_CALLER                                                                          \
  (::sim::current != nullptr && ::sim::current->stated_caller != 0 ? ::sim::current->stated_caller \
                                                                   : SIM_CALLER)

}  // namespace sim
