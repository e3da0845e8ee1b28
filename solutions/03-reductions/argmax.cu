// Task 5: a reduction over pairs, with an operator that no atomic offers.
#include <algorithm>
#include <climits>
#include <cmath>
#include <gpulab/gpulab.hpp>

#include "reductions.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: decide how two candidates combine, so that the first of the largest values wins in
//| // whatever order they meet. Then write kernels that find it, reading each value once.
constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int block_size = 256;
constexpr int warps_per_block = block_size / warp_size;

// Several times the blocks that fit at once, so that multiprocessors which finish early find more.
constexpr int blocks_per_multiprocessor = 32;
// A thread with several loads under way waits for memory once for them all.
constexpr int loads_in_flight = 4;

struct Candidate {
  float value;
  int index;
};

/// The identity. It loses to every real element, even to -infinity, by its index.
__device__ Candidate nobody() { return {-INFINITY, INT_MAX}; }

/// Ties go to the lower index, so the winner does not depend on the order of the comparisons.
__device__ Candidate better(Candidate a, Candidate b) {
  const bool b_wins = b.value == a.value ? b.index < a.index : b.value > a.value;
  return b_wins ? b : a;
}

/// Every lane of the warp must call this. Lane 0 gets the winner.
__device__ Candidate warp_best(Candidate best) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    const Candidate other = {__shfl_down_sync(all_lanes, best.value, distance),
                             __shfl_down_sync(all_lanes, best.index, distance)};
    best = better(best, other);
  }
  return best;
}

/// Every thread of the block must call this. Thread 0 gets the winner.
__device__ Candidate block_best(Candidate best) {
  __shared__ Candidate warp_winners[warps_per_block];
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;

  best = warp_best(best);
  if (lane == 0) warp_winners[warp] = best;
  __syncthreads();  // or warp 0 could read a winner that another warp has yet to store

  if (warp == 0) best = warp_best(lane < warps_per_block ? warp_winners[lane] : nobody());
  __syncthreads();  // or a second call could overwrite a winner that warp 0 has yet to read
  return best;
}

__global__ void argmax_of_blocks(const float* values, int n, Candidate* winners) {
  const int first = blockIdx.x * block_size + threadIdx.x;
  const int stride = gridDim.x * block_size;
  const float4* vectors = reinterpret_cast<const float4*>(values);
  const int vector_count = n / 4;

  Candidate best = nobody();
#pragma unroll loads_in_flight
  for (int i = first; i < vector_count; i += stride) {
    const float4 vector = vectors[i];
    const Candidate left = better({vector.x, 4 * i}, {vector.y, 4 * i + 1});
    const Candidate right = better({vector.z, 4 * i + 2}, {vector.w, 4 * i + 3});
    best = better(best, better(left, right));
  }
  const int leftover = 4 * vector_count + first;
  if (leftover < n) best = better(best, {values[leftover], leftover});

  best = block_best(best);
  if (threadIdx.x == 0) winners[blockIdx.x] = best;
}

/// One block runs this. It starts only after every block of the first kernel has finished.
__global__ void argmax_of_winners(const Candidate* winners, int count, int* index) {
  Candidate best = nobody();
  for (int i = threadIdx.x; i < count; i += block_size) best = better(best, winners[i]);
  best = block_best(best);
  if (threadIdx.x == 0) *index = count > 0 ? best.index : -1;
}

/// Enough blocks to fill the device, or fewer if that would leave threads with little to do.
int grid_size(int n) {
  const int values_per_block = block_size * loads_in_flight * 4;
  const int useful = gpulab::ceil_div(n, values_per_block);
  return std::min(useful, blocks_per_multiprocessor * gpulab::multiprocessor_count());
}
// END SOLUTION

}  // namespace

void argmax(const float* values, int n, int* index) {
  // BEGIN SOLUTION
  //| // TODO: leave the position in *index. A gpulab::ScratchBuffer can carry results from one
  //| // launch to the next. Delete the next line.
  //| gpulab::not_started();
  const int blocks = grid_size(n);
  gpulab::ScratchBuffer<Candidate> winners(blocks);
  if (blocks > 0) argmax_of_blocks<<<blocks, block_size>>>(values, n, winners.data());
  argmax_of_winners<<<1, block_size>>>(winners.data(), blocks, index);
  gpulab::check_launch();
  // END SOLUTION
}
