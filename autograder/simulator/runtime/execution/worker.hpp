// A worker runs blocks on one processor. It has all that those blocks share with no others.
#pragma once

#include <atomic>
#include <memory>
#include <unordered_map>
#include <vector>

#include "core/findings.hpp"
#include "execution/fibers.hpp"
#include "observers/requests.hpp"
#include "observers/stores.hpp"

namespace sim {

namespace ptx {
struct Statement;
}

inline constexpr std::size_t most_workers = 16;

/// A shared variable that has been given an address of 32 bits in this launch.
struct SharedWindow {
  Address base;
  std::uint32_t position;  // in the block's shared memory
  std::uint32_t bytes;
};

struct alignas(64) Worker {
  Warp* warp = nullptr;  // whose turn it is
  Lanes lanes_to_run = 0;
  std::uint64_t pause_position = 0;  // where a lane of it waits for the others to catch up
  void* scheduler_context = nullptr;
  std::uint64_t progress = 0;  // grows with anything that a waiting thread could be waiting for
  std::uint64_t steps = 0;     // of the blocks that it has finished in this launch

  RequestQueue requests;
  std::vector<PendingStore> pending_stores;
  StackPool stacks;
  std::vector<std::unique_ptr<Block>> spare_blocks;
  std::size_t index = 0;
  Allocation* dynamic_shared = nullptr;
  const char* dynamic_shared_name = nullptr;
  std::vector<SharedWindow> shared_windows;
  std::unordered_map<const char*, std::shared_ptr<const ptx::Statement>> ptx_statements;

  // Of the loops that run on after a block's steps are spent, the outermost.
  unsigned endless_depth = ~0U;
  Place endless_loop{};

  /// The launch's epoch, if all of its threads have waited in vain since that began.
  std::atomic<std::uint64_t> stuck_since = 0;
};

}  // namespace sim
