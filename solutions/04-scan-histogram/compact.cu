// Task 3: a kept value's place is the number of kept values before it. Each block counts those in
// its segment, and then goes through the segment again to place them. No flag reaches memory.
#include <algorithm>
#include <gpulab/gpulab.hpp>

#include "scan_histogram.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write the kernels. The place of a kept value is an exclusive scan of ones and zeros.
//| // Get that right first, and then keep the ones and zeros out of global memory.
constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int block_size = 256;
constexpr int warps_per_block = block_size / warp_size;
constexpr int max_segments = 1024;  // few enough for each block to add up their counts itself

/// Every thread of the block must call this, and gets the sum.
__device__ int block_sum(int value) {
  __shared__ int total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();  // or the zero could wipe out a warp's sum
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    value += __shfl_down_sync(all_lanes, value, distance);
  }
  if (threadIdx.x % warp_size == 0) atomicAdd(&total, value);
  __syncthreads();  // or a thread could read the total before every warp has added to it
  value = total;
  __syncthreads();  // or a second call could clear the total while it is still being read
  return value;
}

struct Votes {
  int before;  // of the threads before this one
  int total;   // of the whole block
};

/// Counts the threads that vote yes. Every thread of the block must call this.
__device__ Votes count_votes(bool yes) {
  __shared__ int warp_votes[warps_per_block];
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;

  const unsigned ballot = __ballot_sync(all_lanes, yes);
  if (lane == 0) warp_votes[warp] = __popc(ballot);
  __syncthreads();  // or a warp could read a count that another has yet to store

  const unsigned lower_lanes = (1u << lane) - 1;
  int before = __popc(ballot & lower_lanes);
  for (int earlier = 0; earlier < warp; ++earlier) before += warp_votes[earlier];
  // As a barrier, this also keeps the next call from overwriting counts that are still being read.
  return {before, __syncthreads_count(yes)};
}

__global__ void compact_count(const int* values, int n, int threshold, int segment_size,
                              int* segment_counts) {
  const int begin = blockIdx.x * segment_size;
  const int end = min(begin + segment_size, n);
  int passed = 0;
  for (int i = begin + threadIdx.x; i < end; i += block_size) passed += values[i] > threshold;
  passed = block_sum(passed);
  if (threadIdx.x == 0) segment_counts[blockIdx.x] = passed;
}

__global__ void compact_place(const int* values, int n, int threshold, int segment_size,
                              const int* segment_counts, int* kept, int* count) {
  int earlier = 0;
  for (unsigned s = threadIdx.x; s < blockIdx.x; s += block_size) earlier += segment_counts[s];
  int placed = block_sum(earlier);

  const int begin = blockIdx.x * segment_size;
  const int end = min(begin + segment_size, n);
  // The loop runs over tiles, not values, so that every thread makes every round.
  for (int tile = begin; tile < end; tile += block_size) {
    const int i = tile + threadIdx.x;
    const int value = i < end ? values[i] : threshold;
    const bool keep = value > threshold;
    const Votes votes = count_votes(keep);
    if (keep) kept[placed + votes.before] = value;
    placed += votes.total;
  }
  if (end == n && threadIdx.x == 0) *count = placed;
}
// END SOLUTION

}  // namespace

void compact(const int* values, int n, int threshold, int* kept, int* count) {
  // BEGIN SOLUTION
  //| // TODO: launch them. *count is in device memory. Delete the next line.
  //| gpulab::not_started();
  if (n == 0) return gpulab::check(cudaMemsetAsync(count, 0, sizeof(int)));
  const int tiles_per_segment = std::max(4, gpulab::ceil_div(n, max_segments * block_size));
  const int segment_size = tiles_per_segment * block_size;
  const int segments = gpulab::ceil_div(n, segment_size);
  gpulab::ScratchBuffer<int> segment_counts(segments);
  compact_count<<<segments, block_size>>>(values, n, threshold, segment_size,
                                          segment_counts.data());
  gpulab::check_launch();
  compact_place<<<segments, block_size>>>(values, n, threshold, segment_size, segment_counts.data(),
                                          kept, count);
  gpulab::check_launch();
  // END SOLUTION
}
