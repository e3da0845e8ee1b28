// Task 4: any number of keys, with fewer trips to memory.
#include <climits>
#include <cstddef>
#include <gpulab/gpulab.hpp>

#include "bitonic_sort.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: start from task 2, and make it sort any n without a padded copy. Then save loads. For
//| // example, let a thread load four keys, run two steps on them in registers, and store them: in
//| // shared memory as well as in global memory.
// Stage s merges sorted runs of 2^(s-1) keys into runs of 2^s, in one step for each index bit from
// s-1 down to 0. Its first step compares each key with its mirror image in the run; the others
// compare keys whose indices differ in that one bit. Every comparison puts the smaller key first,
// so the array can be thought of as padded with the largest key: the padding never moves.
//
// Steps on r neighbouring bits only ever mix groups of 2^r keys. A thread therefore loads one
// group, runs r steps in registers, and stores it. Steps on bits inside a tile do the same in
// shared memory, and all of those together cost one trip to global memory.

constexpr int tile_bits = 13;    // a block holds 2^13 keys in shared memory
constexpr int shared_steps = 5;  // steps fused in one trip to shared memory
constexpr int global_steps = 5;  // steps fused in one trip to global memory
constexpr int block_threads = 256;
constexpr int tile_blocks_per_sm = 4;
constexpr int global_blocks_per_sm = 2;

constexpr int bank_count = 32;
constexpr int tile_keys = 1 << tile_bits;
constexpr int thread_keys = tile_keys / block_threads;

// The array in global memory, with its imaginary padding. A key's index comes in two parts: one
// that depends on the thread, and one that is the same for all threads.
struct GlobalKeys {
  unsigned* keys;
  unsigned n;
  __device__ unsigned load(unsigned base, unsigned jump) const {
    return base + jump < n ? keys[base + jump] : UINT_MAX;
  }
  __device__ void store(unsigned base, unsigned jump, unsigned key) const {
    if (base + jump < n) keys[base + jump] = key;
  }
};

// A tile in shared memory. A spare word after every 32 lets each lane walk through 32 keys of its
// own without bank conflicts. The two parts of an index have no bit in common, so each can be
// padded by itself, the second at compile time.
struct SharedKeys {
  static constexpr int words = tile_keys + tile_keys / bank_count;
  unsigned* keys;
  __device__ static int padded(unsigned i) { return i + i / bank_count; }
  __device__ unsigned load(unsigned base, unsigned jump) const {
    return keys[padded(base) + padded(jump)];
  }
  __device__ void store(unsigned base, unsigned jump, unsigned key) const {
    keys[padded(base) + padded(jump)] = key;
  }
};

__device__ __forceinline__ void order(unsigned& first, unsigned& second) {
  const unsigned smaller = min(first, second);
  second = max(first, second);
  first = smaller;
}

// Runs the steps on bits low_bit + steps - 1 down to low_bit, for one group of keys. The group's
// number supplies the other bits of their indices.
template <int steps, bool starts_stage, class Keys>
__device__ __forceinline__ void run_steps(Keys memory, unsigned group, int low_bit) {
  constexpr int size = 1 << steps;
  const unsigned stride = 1u << low_bit;
  const unsigned offset = group & (stride - 1);
  const unsigned run_start = (group - offset) * size;
  // Mirror images lie as far from the end of their stride as their partners do from its start.
  const unsigned upper_offset = starts_stage ? stride - 1 - offset : offset;
  const auto base = [&](int k) { return run_start + (k < size / 2 ? offset : upper_offset); };

  unsigned keys[size];
#pragma unroll
  for (int k = 0; k < size; ++k) keys[k] = memory.load(base(k), k * stride);
#pragma unroll
  for (int bit = steps - 1; bit >= 0; --bit) {
    const int flipped_bits = starts_stage && bit == steps - 1 ? size - 1 : 1 << bit;
#pragma unroll
    for (int k = 0; k < size; ++k) {
      if (k < (k ^ flipped_bits)) order(keys[k], keys[k ^ flipped_bits]);
    }
  }
#pragma unroll
  for (int k = 0; k < size; ++k) memory.store(base(k), k * stride, keys[k]);
}

// Runs the steps on bits `bits` - 1 down to 0, for a whole tile.
template <int bits, bool starts_stage>
__device__ __forceinline__ void merge_in_tile(SharedKeys tile) {
  constexpr int low_bit = (bits - 1) / shared_steps * shared_steps;
  constexpr int steps = bits - low_bit;
#pragma unroll
  for (int sweep = 0; sweep < (thread_keys >> steps); ++sweep) {
    run_steps<steps, starts_stage>(tile, sweep * block_threads + threadIdx.x, low_bit);
  }
  __syncthreads();  // Keeps a thread from loading keys that their last holder has not stored yet.
  if constexpr (low_bit > 0) merge_in_tile<low_bit, false>(tile);
}

// Runs stages 1 to `stage`, for a whole tile.
template <int stage>
__device__ __forceinline__ void sort_in_tile(SharedKeys tile) {
  if constexpr (stage > 1) sort_in_tile<stage - 1>(tile);
  merge_in_tile<stage, true>(tile);
}

// Passes take turns to go forwards and backwards, so each starts on the keys that the last one
// left in the L2 cache.
__device__ unsigned block_number(bool backwards) {
  return backwards ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
}

// Sorts each tile from scratch, or finishes a stage whose steps across tiles are done.
template <bool from_scratch>
__global__ void __launch_bounds__(block_threads, tile_blocks_per_sm)
    sort_fused_tile_pass(GlobalKeys array, bool backwards) {
  __shared__ unsigned words[SharedKeys::words];
  const SharedKeys tile{words};
  const unsigned first = block_number(backwards) * tile_keys + threadIdx.x;
  const int keys_left = array.n - first;
  unsigned* const keys = array.keys + first;
  unsigned loaded[thread_keys];
#pragma unroll
  for (int k = 0; k < thread_keys; ++k) {
    loaded[k] = k * block_threads < keys_left ? keys[k * block_threads] : UINT_MAX;
  }
#pragma unroll
  for (int k = 0; k < thread_keys; ++k) tile.store(threadIdx.x, k * block_threads, loaded[k]);
  __syncthreads();  // Keeps the first steps from reading keys that have not arrived.

  if constexpr (from_scratch) {
    sort_in_tile<tile_bits>(tile);
  } else {
    merge_in_tile<tile_bits, false>(tile);
  }
#pragma unroll
  for (int k = 0; k < thread_keys; ++k) {
    const unsigned key = tile.load(threadIdx.x, k * block_threads);
    if (k * block_threads < keys_left) keys[k * block_threads] = key;
  }
}

template <bool starts_stage>
__global__ void __launch_bounds__(block_threads, global_blocks_per_sm)
    sort_fused_global_pass(GlobalKeys array, int low_bit, bool backwards) {
  const unsigned group = block_number(backwards) * block_threads + threadIdx.x;
  run_steps<global_steps, starts_stage>(array, group, low_bit);
}

// END SOLUTION

}  // namespace

void sort_fused(unsigned* keys, int n) {
  // BEGIN SOLUTION
  //| // TODO: run the passes. Delete the next line.
  //| gpulab::not_started();
  if (n < 2) return;
  const GlobalKeys array{keys, unsigned(n)};
  const unsigned tiles = gpulab::ceil_div(n, tile_keys);
  sort_fused_tile_pass<true><<<tiles, block_threads>>>(array, false);
  int pass = 0;

  for (int stage = tile_bits + 1; (1 << (stage - 1)) < n; ++stage) {
    // The last of these passes may reach bits inside a tile. The tile pass then repeats those
    // steps, and finds their keys already in order.
    for (int bits = stage; bits > tile_bits; bits -= global_steps) {
      const int low_bit = bits - global_steps;
      const std::size_t groups = gpulab::ceil_div(n, std::size_t{1} << bits) << low_bit;
      const unsigned blocks = gpulab::ceil_div(groups, block_threads);
      if (bits == stage) {
        sort_fused_global_pass<true><<<blocks, block_threads>>>(array, low_bit, ++pass % 2);
      } else {
        sort_fused_global_pass<false><<<blocks, block_threads>>>(array, low_bit, ++pass % 2);
      }
    }
    sort_fused_tile_pass<false><<<tiles, block_threads>>>(array, ++pass % 2);
  }
  gpulab::check_launch();
  // END SOLUTION
}
