// Challenge: compaction in one pass over memory. A block packs the kept values of its tile into
// shared memory, and learns where they belong by decoupled look-back, as in scan_fast.
#include <gpulab/gpulab.hpp>

#include "scan_histogram.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write one kernel that reads each value once and writes each kept value once. The
//| // lecture's section "Compaction in one pass" says how. Start from scan_fast.
// A block waits for its look-back with no loads under way, so its tile is as large as fits.
constexpr int block_size = 256;
constexpr int thread_items = 44;
constexpr int blocks_per_multiprocessor = 4;

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int warps_per_block = block_size / warp_size;
constexpr int warp_items = warp_size * thread_items;
constexpr int tile_items = block_size * thread_items;

// What a tile has published: 0 for nothing yet, or else a count and one of these flags.
using Status = unsigned long long;
constexpr Status counts_own_tile = 1ull << 32;
constexpr Status counts_from_start = 2ull << 32;

/// How many values the tiles before `tile` keep. A whole warp calls this, and lane 0 gets the sum.
__device__ int kept_before(const volatile Status* statuses, int tile) {
  const int lane = threadIdx.x % warp_size;
  int sum = 0;
  unsigned complete = 0;  // the lanes whose count reaches back to the start
  for (int earlier = tile - 1 - lane; complete == 0; earlier -= warp_size) {
    Status status = earlier < 0 ? counts_from_start : 0;
    while (status == 0) status = statuses[earlier];
    complete = __ballot_sync(all_lanes, status >= counts_from_start);
    if (complete == 0 || lane < __ffs(complete)) sum += static_cast<int>(status);
  }
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    sum += __shfl_down_sync(all_lanes, sum, distance);
  }
  return sum;
}

/// Copies the warp's items that are above `threshold` to `packed`, in order, and counts them.
__device__ int pack(const int (&items)[thread_items], int threshold, int* packed) {
  const unsigned lower_lanes = (1u << threadIdx.x % warp_size) - 1;
  int count = 0;
#pragma unroll
  for (const int item : items) {
    const unsigned votes = __ballot_sync(all_lanes, item > threshold);
    if (item > threshold) packed[count + __popc(votes & lower_lanes)] = item;
    count += __popc(votes);
  }
  return count;
}

__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    compact_fast_kernel(const int* __restrict__ values, int n, int threshold,
                        int* __restrict__ kept, int* count, Status* next_tile,
                        volatile Status* statuses) {
  __shared__ int packed[warps_per_block][warp_items];
  __shared__ int warp_counts[warps_per_block];
  __shared__ int tile;
  __shared__ int before_tile;
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;

  // Tiles are handed out as blocks start, so a block only ever waits for one that is running.
  if (threadIdx.x == 0) tile = atomicAdd(next_tile, 1ull);
  __syncthreads();  // or a thread could read the tile's number before it is claimed

  const int first = tile * tile_items + warp * warp_items + lane;
  int items[thread_items];
  if ((tile + 1) * tile_items <= n) {
#pragma unroll
    for (int i = 0; i < thread_items; ++i) items[i] = values[first + i * warp_size];
  } else {
#pragma unroll
    for (int i = 0; i < thread_items; ++i) {
      items[i] = first + i * warp_size < n ? values[first + i * warp_size] : threshold;
    }
  }
  const int warp_count = pack(items, threshold, packed[warp]);
  if (lane == 0) warp_counts[warp] = warp_count;
  __syncthreads();  // or a warp could read a count that another has yet to store

  int before_warp = 0;
  int tile_count = 0;
  for (int other = 0; other < warps_per_block; ++other) {
    if (other < warp) before_warp += warp_counts[other];
    tile_count += warp_counts[other];
  }
  if (warp == 0) {
    if (lane == 0) statuses[tile] = counts_own_tile | tile_count;
    const int before = kept_before(statuses, tile);
    if (lane == 0) {
      statuses[tile] = counts_from_start | (before + tile_count);
      before_tile = before;
      if ((tile + 1) * tile_items >= n) *count = before + tile_count;
    }
  }
  __syncthreads();  // or the other warps could read before_tile before the look-back ends

  int* const to = kept + before_tile + before_warp;
  for (int i = lane; i < warp_count; i += warp_size) to[i] = packed[warp][i];
}
// END SOLUTION

}  // namespace

void compact_fast(const int* values, int n, int threshold, int* kept, int* count) {
  // BEGIN SOLUTION
  //| // TODO: clear the tiles' statuses, and launch the kernel. Delete the next line.
  //| gpulab::not_started();
  if (n == 0) return gpulab::check(cudaMemsetAsync(count, 0, sizeof(int)));
  const int tiles = gpulab::ceil_div(n, tile_items);
  // A status for each tile, and then the counter that hands out tiles.
  gpulab::ScratchBuffer<Status> statuses(tiles + 1);
  gpulab::check(cudaMemsetAsync(statuses.data(), 0, statuses.bytes()));
  compact_fast_kernel<<<tiles, block_size>>>(values, n, threshold, kept, count,
                                             statuses.data() + tiles, statuses.data());
  gpulab::check_launch();
  // END SOLUTION
}
