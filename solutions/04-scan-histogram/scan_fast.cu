// Challenge: one pass over memory, by decoupled look-back (Merrill and Garland, 2016). A block gets
// the sum of the earlier tiles from the blocks that hold them, while all are still running.
#include <cstddef>
#include <cstdint>
#include <gpulab/gpulab.hpp>

#include "scan_histogram.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write one kernel that reads each value once and writes each result once. The lecture's
//| // section "One pass" says how blocks can hand their sums on without a deadlock.
constexpr int block_size = 128;
constexpr int thread_vectors = 16;  // groups of four values that a thread holds
constexpr int blocks_per_multiprocessor = 5;

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int warps_per_block = block_size / warp_size;
constexpr int sweep_items = warp_size * 4;  // what a warp loads with one instruction
constexpr int warp_items = sweep_items * thread_vectors;
constexpr int tile_items = warp_items * warps_per_block;

// What a tile has published: a state in the high half and a sum in the low half. They share one
// word, so nobody can see a new state with an old sum, and no fence is needed.
using Status = unsigned long long;
constexpr Status nothing_yet = 0;
constexpr Status has_tile_sum = 1ull << 32;  // the sum of this tile alone
constexpr Status has_prefix = 2ull << 32;    // the sum of this tile and all before it

__device__ unsigned warp_inclusive_scan(unsigned value) {
  const int lane = threadIdx.x % warp_size;
#pragma unroll
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const unsigned from_left = __shfl_up_sync(all_lanes, value, distance);
    if (lane >= distance) value += from_left;
  }
  return value;
}

/// Every lane gets the result.
__device__ unsigned warp_sum(unsigned value) {
#pragma unroll
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(all_lanes, value, distance);
  }
  return value;
}

/// The sum of all tiles before `tile`. A whole warp calls this, and reads 32 statuses at a time.
__device__ unsigned look_back(const volatile Status* statuses, int tile) {
  const int lane = threadIdx.x % warp_size;
  unsigned lane_sum = 0;
  for (int earlier = tile - 1 - lane;; earlier -= warp_size) {
    Status status = earlier < 0 ? has_prefix : nothing_yet;  // Before tile 0, the prefix is 0.
    while (status == nothing_yet) status = statuses[earlier];
    const unsigned lanes_with_prefix = __ballot_sync(all_lanes, status >= has_prefix);
    // The nearest prefix already covers every tile behind it.
    if (lanes_with_prefix == 0 || lane < __ffs(lanes_with_prefix)) lane_sum += unsigned(status);
    if (lanes_with_prefix != 0) return warp_sum(lane_sum);
  }
}

__device__ uint4 load_guarded(const unsigned* in, std::size_t i, std::size_t n) {
  return make_uint4(i < n ? in[i] : 0, i + 1 < n ? in[i + 1] : 0, i + 2 < n ? in[i + 2] : 0,
                    i + 3 < n ? in[i + 3] : 0);
}

__device__ void store_guarded(unsigned* out, std::size_t i, std::size_t n, uint4 four) {
  if (i < n) out[i] = four.x;
  if (i + 1 < n) out[i + 1] = four.y;
  if (i + 2 < n) out[i + 2] = four.z;
  if (i + 3 < n) out[i + 3] = four.w;
}

__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    scan_fast_kernel(const unsigned* in, unsigned* out, std::size_t n, bool aligned,
                     Status* next_tile, volatile Status* statuses) {
  __shared__ int claimed_tile;
  __shared__ unsigned warp_sums[warps_per_block];
  __shared__ unsigned warp_prefixes[warps_per_block];
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;

  // Blocks may start in any order. Handing out tiles as they start means that a block only ever
  // waits for blocks that are running.
  if (threadIdx.x == 0) claimed_tile = atomicAdd(next_tile, 1ull);
  __syncthreads();  // or a thread could read the tile's number before it is claimed
  const int tile = claimed_tile;
  const std::size_t first = std::size_t(tile) * tile_items + warp * warp_items + lane * 4;
  const bool whole_vectors = aligned && std::size_t(tile + 1) * tile_items <= n;

  uint4 items[thread_vectors];
  if (whole_vectors) {
#pragma unroll
    for (int v = 0; v < thread_vectors; ++v) {
      items[v] = *reinterpret_cast<const uint4*>(in + first + v * sweep_items);
    }
  } else {
#pragma unroll
    for (int v = 0; v < thread_vectors; ++v) {
      items[v] = load_guarded(in, first + v * sweep_items, n);
    }
  }

  // Later tiles are waiting for this tile's sum, so it comes before the scan itself.
  unsigned thread_sum = 0;
#pragma unroll
  for (const uint4& four : items) thread_sum += four.x + four.y + four.z + four.w;
  const unsigned own_warp_sum = warp_sum(thread_sum);
  if (lane == 0) warp_sums[warp] = own_warp_sum;
  __syncthreads();  // or warp 0 could read a sum that another warp has yet to store

  if (warp == 0) {
    const unsigned one_warp = lane < warps_per_block ? warp_sums[lane] : 0;
    const unsigned through_warp = warp_inclusive_scan(one_warp);
    const unsigned tile_sum = __shfl_sync(all_lanes, through_warp, warp_size - 1);
    if (lane == 0) statuses[tile] = has_tile_sum | tile_sum;
    const unsigned before_tile = look_back(statuses, tile);
    if (lane == 0) statuses[tile] = has_prefix | (before_tile + tile_sum);
    if (lane < warps_per_block) warp_prefixes[lane] = before_tile + through_warp - one_warp;
  }
  __syncthreads();  // or the other warps could read their prefix before the look-back ends

  unsigned before_sweep = warp_prefixes[warp];
#pragma unroll
  for (int v = 0; v < thread_vectors; ++v) {
    const uint4 four = items[v];
    const unsigned four_sum = four.x + four.y + four.z + four.w;
    const unsigned through_lane = before_sweep + warp_inclusive_scan(four_sum);
    before_sweep = __shfl_sync(all_lanes, through_lane, warp_size - 1);
    uint4 scanned;
    scanned.x = through_lane - four_sum;
    scanned.y = scanned.x + four.x;
    scanned.z = scanned.y + four.y;
    scanned.w = scanned.z + four.z;
    if (whole_vectors) {
      *reinterpret_cast<uint4*>(out + first + v * sweep_items) = scanned;
    } else {
      store_guarded(out, first + v * sweep_items, n, scanned);
    }
  }
}

bool is_vector_aligned(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer) % sizeof(uint4) == 0;
}
// END SOLUTION

}  // namespace

void scan_fast(const unsigned* in, unsigned* out, int n) {
  // BEGIN SOLUTION
  //| // TODO: clear the tiles' statuses, and launch the kernel. Delete the next line.
  //| gpulab::not_started();
  if (n == 0) return;
  const int tiles = gpulab::ceil_div(n, tile_items);
  // A status for each tile, and then the counter that hands out tiles.
  gpulab::ScratchBuffer<Status> statuses(tiles + 1);
  gpulab::check(cudaMemsetAsync(statuses.data(), 0, statuses.bytes()));
  const bool aligned = is_vector_aligned(in) && is_vector_aligned(out);
  scan_fast_kernel<<<tiles, block_size>>>(in, out, n, aligned, statuses.data() + tiles,
                                          statuses.data());
  gpulab::check_launch();
  // END SOLUTION
}
