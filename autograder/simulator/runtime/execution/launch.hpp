// One launch of a kernel: what all of its blocks share.
#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "execution/threads.hpp"
#include "observers/counters.hpp"
#include "observers/details.hpp"
#include "observers/instructions.hpp"
#include "observers/nans.hpp"
#include "observers/unset_reads.hpp"
#include "timing/profile.hpp"

namespace sim {

/// What is watched besides addresses. With neither, no requests are formed, and blocks may run on
/// several workers.
struct Observers {
  bool checks = false;  // for races and for unset reads
  bool counters = false;
  bool any = false;
};

struct Launch {
  gpulab_sim::abi::LaunchShape shape{{}, {}};
  gpulab_sim::abi::KernelCall call{};
  std::uint64_t number = 0;  // from 1
  SiteId site = no_site;
  std::atomic<const char*> signature = nullptr;
  bool shared_limit_is_set = false;                  // by cudaFuncSetAttribute
  std::atomic<std::size_t> static_shared_bytes = 0;  // the most that a block has used
  std::int64_t step_budget = 0;
  Tick first_tick = 0;
  Tick settled = 0;  // earlier launches and copies up to here are ordered before this one

  // Arguments that are host addresses on a GPU, though kernels here could follow them.
  std::vector<Address> host_constants;
  const Allocation* named_variable = nullptr;

  Observers observers;
  LaunchOrder order;
  LaunchCounts counts;
  LaunchDetails details;
  Instructions instructions;
  Profile profile;
  UnsetReads unset_reads;
  MadeNans nans;
  bool restricted = false;  // the kernel has __restrict__ parameters

  std::uint64_t blocks_skipped = 0;            // they count as finished
  std::atomic<std::uint64_t> block_limit = 0;  // no more may start for now
  std::atomic<cudaError_t> error = cudaSuccess;
  std::atomic<bool> stopped = false;

  // Workers write these for every block, so they have a cache line of their own.
  alignas(64) std::atomic<std::uint64_t> blocks_started = 0;
  std::atomic<std::uint64_t> blocks_finished = 0;
  std::atomic<std::uint64_t> grid_arrivals = 0;  // of blocks, at grid.sync()
  std::atomic<std::uint64_t> epoch = 1;          // grows after a worker has made progress

  [[nodiscard]] std::uint64_t blocks() const {
    return std::uint64_t{shape.grid.x} * shape.grid.y * shape.grid.z;
  }
  [[nodiscard]] Range parameters() const {
    return {address_of(call.parameters), call.parameter_bytes};
  }
  [[nodiscard]] unsigned block_threads() const {
    return shape.block.x * shape.block.y * shape.block.z;
  }
  /// The memory outside the blocks that it has read or written.
  [[nodiscard]] std::vector<Allocation*> used_allocations() const;
  /// With its template arguments: "transpose<0>".
  [[nodiscard]] std::string name() const;
  /// "thread (3,0,0) of block (1,0,0)"
  [[nodiscard]] std::string describe(std::uint64_t block, unsigned thread) const;
  [[nodiscard]] std::string describe(const Thread& thread) const {
    return describe(thread.block->number, thread.id);
  }
};

}  // namespace sim
