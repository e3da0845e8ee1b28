// Challenge: a radix sort, from the lowest 8-bit digit to the highest. For each digit, three
// kernels count the keys of each tile, scan the counts, and move every key to its place.
#include <gpulab/gpulab.hpp>
#include <utility>

#include "bitonic_sort.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write the kernels of one pass. The lecture's section "A radix sort" has the steps. A
//| // pass must keep keys with equal digits in their order.
constexpr int digit_bits = 8;
constexpr int thread_items = 28;
constexpr int blocks_per_multiprocessor = 3;

constexpr int radix = 1 << digit_bits;
constexpr int block_size = radix;  // so thread d can look after digit d
constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int warps_per_block = block_size / warp_size;
constexpr int tile_items = block_size * thread_items;

__device__ unsigned digit_of(unsigned key, int shift) { return key >> shift & (radix - 1); }

/// Each warp takes one part of the block's tile, 32 neighbours at a time. The last tile is padded
/// with the largest key, so the padding stays at the end of the array.
__device__ void load_tile(const unsigned* keys, int n, unsigned (&items)[thread_items]) {
  const int lane = threadIdx.x % warp_size;
  const int first = blockIdx.x * tile_items + (threadIdx.x - lane) * thread_items + lane;
  if (blockIdx.x + 1 < gridDim.x) {
#pragma unroll
    for (int i = 0; i < thread_items; ++i) items[i] = keys[first + i * warp_size];
  } else {
#pragma unroll
    for (int i = 0; i < thread_items; ++i) {
      items[i] = first + i * warp_size < n ? keys[first + i * warp_size] : ~0u;
    }
  }
}

/// The sum of the values of all earlier threads. Every thread of the block must call this.
__device__ int block_exclusive_scan(int value) {
  __shared__ int warp_sums[warps_per_block];
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;
  int sum = value;
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const int from_left = __shfl_up_sync(all_lanes, sum, distance);
    if (lane >= distance) sum += from_left;
  }
  if (lane == warp_size - 1) warp_sums[warp] = sum;
  __syncthreads();  // or a warp could read a sum that another has yet to store
  for (int other = 0; other < warps_per_block; ++other) sum += other < warp ? warp_sums[other] : 0;
  __syncthreads();  // or the next call could overwrite sums that are still being read
  return sum - value;
}

/// The lanes whose digit equals this lane's. Eight votes are faster than __match_any_sync.
__device__ unsigned lanes_with_digit(unsigned digit) {
  unsigned different = 0;
#pragma unroll
  for (int bit = 0; bit < digit_bits; ++bit) {
    const int own = static_cast<int>(digit << (31 - bit)) >> 31;  // the bit, in all 32 places
    different |= __ballot_sync(all_lanes, own < 0) ^ own;
  }
  return ~different;
}

/// counts[d * tiles + t] becomes the number of keys in tile t whose digit is d.
__global__ void __launch_bounds__(block_size)
    sort_radix_count(const unsigned* keys, int n, int shift, int* counts) {
  __shared__ int bins[radix];
  unsigned items[thread_items];
  load_tile(keys, n, items);
  bins[threadIdx.x] = 0;
  __syncthreads();  // or a zero could wipe out a count
#pragma unroll
  for (const unsigned key : items) atomicAdd(&bins[digit_of(key, shift)], 1);
  __syncthreads();  // or a bin could be read before it is full
  counts[threadIdx.x * gridDim.x + blockIdx.x] = bins[threadIdx.x];
}

/// Block d replaces the counts of digit d by their exclusive scan, and stores their total.
__global__ void __launch_bounds__(block_size) sort_radix_scan(int* counts, int tiles, int* totals) {
  int* const row = counts + blockIdx.x * tiles;
  const int share = gpulab::ceil_div(tiles, block_size);
  const int begin = threadIdx.x * share;
  const int end = min(begin + share, tiles);
  int sum = 0;
#pragma unroll 8
  for (int tile = begin; tile < end; ++tile) sum += row[tile];
  sum = block_exclusive_scan(sum);
  for (int tile = begin; tile < end; ++tile) {
    const int count = row[tile];
    row[tile] = sum;
    sum += count;
  }
  if (threadIdx.x == block_size - 1) totals[blockIdx.x] = sum;
}

/// Sorts the tile by one digit in shared memory. Keys with equal digits are then neighbours, both
/// there and in `out`, so the stores are coalesced.
__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    sort_radix_scatter(const unsigned* __restrict__ in, int n, int shift,
                       const int* __restrict__ in_earlier_tiles, const int* __restrict__ totals,
                       unsigned* __restrict__ out) {
  __shared__ unsigned sorted[tile_items];
  __shared__ int next_place[warps_per_block][radix];  // in `sorted`, for each warp and digit
  __shared__ int offsets[radix];                      // from a place in `sorted` to one in `out`
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;
  const int own_digit = threadIdx.x;

  unsigned items[thread_items];
  load_tile(in, n, items);
  const int start_in_out = in_earlier_tiles[own_digit * gridDim.x + blockIdx.x] +
                           block_exclusive_scan(totals[own_digit]);

  // Each warp counts its digits. A scan, by digit and then by warp, turns the counts into places.
  for (int digit = lane; digit < radix; digit += warp_size) next_place[warp][digit] = 0;
  __syncwarp();  // or a zero could wipe out a count
#pragma unroll
  for (const unsigned key : items) atomicAdd(&next_place[warp][digit_of(key, shift)], 1);
  __syncthreads();  // or counts could be read before they are complete
  int in_tile = 0;
  for (const auto& of_warp : next_place) in_tile += of_warp[own_digit];
  int start = block_exclusive_scan(in_tile);
  offsets[own_digit] = start_in_out - start;
  for (auto& of_warp : next_place) {
    const int count = of_warp[own_digit];
    of_warp[own_digit] = start;
    start += count;
  }
  __syncthreads();  // or a warp could take a count for a place

  // Lanes with equal digits take their places in order, and the last of them notes the next one.
#pragma unroll
  for (const unsigned key : items) {
    const unsigned digit = digit_of(key, shift);
    const unsigned peers = lanes_with_digit(digit);
    const int place = next_place[warp][digit] + __popc(peers & ((1u << lane) - 1));
    __syncwarp();  // or the next place could be noted before every peer has read this one
    if (peers >> lane == 1) next_place[warp][digit] = place + 1;
    __syncwarp();  // or the next round could read it too early
    sorted[place] = key;
  }
  __syncthreads();  // or keys could be read before they are in their places

  const int keys_left = n - blockIdx.x * tile_items;
#pragma unroll
  for (int round = 0; round < thread_items; ++round) {
    const int place = round * block_size + threadIdx.x;
    const unsigned key = sorted[place];
    if (place < keys_left) out[offsets[digit_of(key, shift)] + place] = key;
  }
}
// END SOLUTION

}  // namespace

void sort_radix(unsigned* keys, int n) {
  // BEGIN SOLUTION
  //| // TODO: run a pass for each digit, back and forth between `keys` and a
  //| // gpulab::ScratchBuffer. Delete the next line.
  //| gpulab::not_started();
  if (n == 0) return;
  const int tiles = gpulab::ceil_div(n, tile_items);
  gpulab::ScratchBuffer<unsigned> other(n);
  gpulab::ScratchBuffer<int> counts(radix * tiles);
  gpulab::ScratchBuffer<int> totals(radix);
  unsigned* in = keys;
  unsigned* out = other.data();
  static_assert(32 % (2 * digit_bits) == 0, "only an even number of passes ends in `keys`");
  for (int shift = 0; shift < 32; shift += digit_bits) {
    sort_radix_count<<<tiles, block_size>>>(in, n, shift, counts.data());
    sort_radix_scan<<<radix, block_size>>>(counts.data(), tiles, totals.data());
    sort_radix_scatter<<<tiles, block_size>>>(in, n, shift, counts.data(), totals.data(), out);
    gpulab::check_launch();
    std::swap(in, out);
  }
  // END SOLUTION
}
