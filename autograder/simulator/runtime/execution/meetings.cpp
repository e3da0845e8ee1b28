#include "gpulab_sim/groups/meetings.hpp"

#include <fmt/core.h>

#include <cstring>

#include "execution/phases.hpp"
#include "execution/sync.hpp"

#include "device.hpp"

namespace sim {
namespace {

using gpulab_sim::abi::most_tile_bytes;

struct Tile {
  Address key;  // far below any real address
  std::size_t threads;
  TileBarrier& barrier;
};

Tile tile_of(const Thread& thread, unsigned span) {
  const unsigned first = thread.id / span * span;
  const Address key = span * max_block_threads + first;
  return {key, std::min<std::size_t>(span, thread.block->threads.size() - first),
          thread.block->tiles[key]};
}

}  // namespace
}  // namespace sim

namespace gpulab_sim::abi {

std::uint64_t arrive_in_tile(unsigned threads, const void* value, std::size_t bytes) noexcept {
  using namespace sim;
  Thread& thread = device_thread("a tile's sync()");
  settle_stores(thread);
  const Tile tile = tile_of(thread, threads);
  const std::uint64_t phase = tile.barrier.arrivals++ / tile.threads;
  const bool ends_phase = tile.barrier.arrivals % tile.threads == 0;
  if (bytes > 0) {
    std::vector<char>& values = tile.barrier.values[phase % 2];
    values.resize(threads / warp_size * most_tile_bytes);
    std::memcpy(&values[thread.id % threads / warp_size * bytes], value, bytes);
  }
  note_arrival(thread, tile.key, true, ends_phase, SIM_CALLER);
  return phase;
}

void wait_in_tile(unsigned threads, std::uint64_t token, void* values, std::size_t bytes) noexcept {
  using namespace sim;
  Thread& thread = *current;
  const Tile tile = tile_of(thread, threads);
  wait_for_phase(thread, SIM_CALLER,
                 "Every thread of a group must make its sync(), reduce() or scan. Do not return "
                 "early, and move the call out of any branch.",
                 [&] { return tile.barrier.arrivals / tile.threads > token; });
  if (bytes > 0)
    std::memcpy(values, tile.barrier.values[token % 2].data(), threads / warp_size * bytes);
  if (device.launch.observers.checks) order_wait(thread, tile.key, true);
}

void fail_tile_size(unsigned threads) noexcept {
  using namespace sim;
  const Thread& thread = device_thread("tiled_partition()");
  fail_thread({Kind::WarpMask,
               fmt::format("tiled_partition() is asked for tiles of {} threads", threads),
               "The size must be 1, 2, 4, 8, 16 or 32. A larger power of two must be a template "
               "argument, as in tiled_partition<64>(block).",
               {{site_at(SIM_CALLER), device.launch.describe(thread) + " calls it"}}},
              cudaErrorLaunchFailure);
}

bool is_cooperative_launch() noexcept { return sim::device.launch.shape.cooperative; }

std::uint64_t arrive_in_grid() noexcept {
  using namespace sim;
  Thread& thread = *current;
  Launch& launch = device.launch;
  if (!launch.shape.cooperative) {
    fail_thread({Kind::InvalidLaunch,
                 fmt::format("`{}` synchronises its grid, and its launch is not cooperative",
                             launch.name()),
                 "An ordinary launch need not run all blocks at once. Launch it with "
                 "cudaLaunchCooperativeKernel.",
                 {{site_at(SIM_CALLER), launch.describe(thread) + " calls it"},
                  {launch.site, "the launch"}}},
                cudaErrorLaunchFailure);
  }
  if (thread.id != 0) return 0;
  const std::uint64_t arrivals = launch.grid_arrivals++;
  ++thread.worker->progress;
  if (launch.observers.checks && (arrivals + 1) % launch.blocks() == 0)
    launch.order.grid_barrier = ++device.now;
  return arrivals / launch.blocks();
}

void wait_in_grid(std::uint64_t token) noexcept {
  using namespace sim;
  const Launch& launch = device.launch;
  if (current->id != 0) return;
  wait_for_phase(*current, SIM_CALLER,
                 "Every thread of the grid must call grid.sync() equally often. Do not return "
                 "early, and give every block the same number of iterations.",
                 [&] { return launch.grid_arrivals / launch.blocks() > token; });
}

}  // namespace gpulab_sim::abi
