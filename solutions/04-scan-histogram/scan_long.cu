// Task 2: sum each tile, scan those sums, and then scan each tile from its own starting value.
#include <gpulab/gpulab.hpp>

#include "scan_histogram.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write the kernels. A block can scan a tile once it knows the sum of all earlier tiles.
constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int block_size = 256;
constexpr int values_per_thread = 4;
constexpr int tile_size = block_size * values_per_thread;

/// The sum over this lane and those below it. Every lane of the warp must call this.
__device__ unsigned warp_inclusive_scan(unsigned value) {
  const int lane = threadIdx.x % warp_size;
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const unsigned from_left = __shfl_up_sync(all_lanes, value, distance);
    if (lane >= distance) value += from_left;
  }
  return value;
}

/// The sum over the threads before this one. Every thread of the block must call this, once.
__device__ unsigned block_exclusive_scan(unsigned value) {
  __shared__ unsigned warp_sums[warp_size];
  __shared__ unsigned before_warp[warp_size];
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;
  const int warps = blockDim.x / warp_size;

  const unsigned through_lane = warp_inclusive_scan(value);
  if (lane == warp_size - 1) warp_sums[warp] = through_lane;
  __syncthreads();  // or warp 0 could read a sum that another warp has yet to store

  if (warp == 0) {
    const unsigned warp_sum = lane < warps ? warp_sums[lane] : 0;
    before_warp[lane] = warp_inclusive_scan(warp_sum) - warp_sum;
  }
  __syncthreads();  // or a warp could read its offset before warp 0 has worked it out

  return before_warp[warp] + through_lane - value;
}

__global__ void scan_long_sums(const unsigned* in, int n, unsigned* tile_sums) {
  const int first = blockIdx.x * tile_size + threadIdx.x * values_per_thread;
  unsigned sum = 0;
  for (int k = 0; k < values_per_thread; ++k) {
    if (first + k < n) sum += in[first + k];
  }
  const unsigned before = block_exclusive_scan(sum);
  if (threadIdx.x == block_size - 1) tile_sums[blockIdx.x] = before + sum;
}

/// Tile 0 starts from 0, and never reads `tile_offsets`.
__global__ void scan_long_tiles(const unsigned* in, unsigned* out, int n,
                                const unsigned* tile_offsets) {
  const int first = blockIdx.x * tile_size + threadIdx.x * values_per_thread;
  unsigned values[values_per_thread];
  unsigned sum = 0;
  for (int k = 0; k < values_per_thread; ++k) {
    values[k] = first + k < n ? in[first + k] : 0;
    sum += values[k];
  }
  unsigned running = block_exclusive_scan(sum);
  if (blockIdx.x > 0) running += tile_offsets[blockIdx.x];
  for (int k = 0; k < values_per_thread; ++k) {
    if (first + k < n) out[first + k] = running;
    running += values[k];
  }
}
// END SOLUTION

}  // namespace

void scan_long(const unsigned* in, unsigned* out, int n) {
  // BEGIN SOLUTION
  //| // TODO: launch them. The tiles' sums may themselves be too many for one block. Delete the
  //| // next line.
  //| gpulab::not_started();
  if (n == 0) return;
  const int tiles = gpulab::ceil_div(n, tile_size);
  gpulab::ScratchBuffer<unsigned> tile_offsets(tiles);
  if (tiles > 1) {
    gpulab::ScratchBuffer<unsigned> tile_sums(tiles);
    scan_long_sums<<<tiles, block_size>>>(in, n, tile_sums.data());
    gpulab::check_launch();
    scan_long(tile_sums.data(), tile_offsets.data(), tiles);  // the same problem, far smaller
  }
  scan_long_tiles<<<tiles, block_size>>>(in, out, n, tile_offsets.data());
  gpulab::check_launch();
  // END SOLUTION
}
