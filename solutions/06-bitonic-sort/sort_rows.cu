// Task 3: many short rows, each sorted in registers, with values that follow their keys.
#include <climits>
#include <cstddef>
#include <gpulab/gpulab.hpp>

#include "bitonic_sort.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel that holds a row in registers, and lets lanes exchange keys by shuffle.
//| // Give each row a warp, with several keys in each lane, or a block, with shared memory for the
//| // strides that cross warps.
// Lane l holds elements 8l to 8l + 7. Steps on the low three index bits stay inside a thread, and
// the others exchange registers by shuffle. Each stage starts by comparing mirror images, so every
// comparison puts the smaller key first. Equal keys are never exchanged, so the padding of a short
// row stays at its end, even when real keys have the largest value too.

constexpr int row_bits = 8;  // a row has at most 2^8 keys
constexpr int block_warps = 4;

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
static_assert(max_row_length == 1 << row_bits);
constexpr int lane_items = max_row_length / warp_size;

using LaneItems = unsigned[lane_items];

// Global memory wants neighbouring lanes on neighbouring elements, and the network wants them eight
// apart, so rows pass through shared memory. A spare word after every 32 avoids bank conflicts.
using Staging = unsigned[max_row_length + max_row_length / warp_size];
__device__ int padded(int i) { return i + i / warp_size; }

__device__ __forceinline__ void load_row(const unsigned* row, int length, Staging& staging,
                                         LaneItems& items) {
  const int lane = threadIdx.x % warp_size;
#pragma unroll
  for (int k = 0; k < lane_items; ++k) {
    const int i = k * warp_size + lane;
    items[k] = i < length ? row[i] : UINT_MAX;
  }
#pragma unroll
  for (int k = 0; k < lane_items; ++k) staging[padded(k * warp_size + lane)] = items[k];
  __syncwarp();  // Keeps a lane from reading elements that others have not staged yet.
#pragma unroll
  for (int k = 0; k < lane_items; ++k) items[k] = staging[padded(lane * lane_items + k)];
  __syncwarp();  // Keeps the next user from overwriting elements that are still being read.
}

__device__ __forceinline__ void store_row(unsigned* row, int length, Staging& staging,
                                          const LaneItems& items) {
  const int lane = threadIdx.x % warp_size;
#pragma unroll
  for (int k = 0; k < lane_items; ++k) staging[padded(lane * lane_items + k)] = items[k];
  __syncwarp();  // Keeps a lane from reading elements that others have not staged yet.
#pragma unroll
  for (int k = 0; k < lane_items; ++k) {
    const int i = k * warp_size + lane;
    if (i < length) row[i] = staging[padded(i)];
  }
  __syncwarp();  // Keeps the next user from overwriting elements that are still being read.
}

// One step: element i meets element i ^ flipped_bits, and the one whose `bit` is 0 keeps the
// smaller key.
template <bool with_values>
__device__ __forceinline__ void run_step(LaneItems& keys, LaneItems& values, int bit,
                                         int flipped_bits) {
  const int lane = threadIdx.x % warp_size;
  const int flipped_lanes = flipped_bits / lane_items;
  const auto from_partner = [&](const LaneItems& items, int k) {
    const unsigned item = items[k ^ (flipped_bits % lane_items)];
    return flipped_lanes == 0 ? item : __shfl_xor_sync(all_lanes, item, flipped_lanes);
  };

  LaneItems partner_keys;
  LaneItems partner_values;
#pragma unroll
  for (int k = 0; k < lane_items; ++k) {
    partner_keys[k] = from_partner(keys, k);
    if constexpr (with_values) partner_values[k] = from_partner(values, k);
  }
#pragma unroll
  for (int k = 0; k < lane_items; ++k) {
    const bool keeps_smaller = ((flipped_lanes == 0 ? k : lane * lane_items) & (1 << bit)) == 0;
    const unsigned kept =
        keeps_smaller ? min(keys[k], partner_keys[k]) : max(keys[k], partner_keys[k]);
    if constexpr (with_values) values[k] = kept == keys[k] ? values[k] : partner_values[k];
    keys[k] = kept;
  }
}

template <bool with_values>
__global__ void __launch_bounds__(block_warps* warp_size)
    sort_rows_kernel(unsigned* all_keys, unsigned* all_values, int rows, int length) {
  __shared__ Staging staging[block_warps];
  const int warp = threadIdx.x / warp_size;
  const int row = blockIdx.x * block_warps + warp;
  if (row >= rows) return;
  const std::size_t row_start = std::size_t(row) * length;

  // All loops are unrolled, so that every index is a constant and these stay in registers.
  LaneItems keys;
  LaneItems values;
  load_row(all_keys + row_start, length, staging[warp], keys);
  if constexpr (with_values) load_row(all_values + row_start, length, staging[warp], values);

#pragma unroll
  for (int stage = 1; stage <= row_bits; ++stage) {
    run_step<with_values>(keys, values, stage - 1, (1 << stage) - 1);
#pragma unroll
    for (int bit = row_bits - 2; bit >= 0; --bit) {
      if (bit < stage - 1) run_step<with_values>(keys, values, bit, 1 << bit);
    }
  }

  store_row(all_keys + row_start, length, staging[warp], keys);
  if constexpr (with_values) store_row(all_values + row_start, length, staging[warp], values);
}
// END SOLUTION

}  // namespace

void sort_rows(unsigned* keys, unsigned* values, int rows, int length) {
  // BEGIN SOLUTION
  //| // TODO: launch your kernel. `values` may be null. Delete the next line.
  //| gpulab::not_started();
  if (rows == 0 || length == 0) return;
  const int blocks = gpulab::ceil_div(rows, block_warps);
  if (values != nullptr) {
    sort_rows_kernel<true><<<blocks, block_warps * warp_size>>>(keys, values, rows, length);
  } else {
    sort_rows_kernel<false><<<blocks, block_warps * warp_size>>>(keys, values, rows, length);
  }
  gpulab::check_launch();
  // END SOLUTION
}
