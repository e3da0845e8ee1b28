// Task 3: threads add up long runs on their own, and cooperate only once, at the end.
#include <algorithm>
#include <gpulab/gpulab.hpp>

#include "reductions.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which each thread adds up many values in a register, loading a
//| // whole float4 at a time, before the block combines anything. n need not be a multiple of 4.
constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int block_size = 512;
constexpr int warps_per_block = block_size / warp_size;

// Several times the blocks that fit at once, so that multiprocessors which finish early find more.
constexpr int blocks_per_multiprocessor = 32;
// A thread with several loads under way waits for memory once for them all.
constexpr int loads_in_flight = 4;
constexpr int tile_vectors = block_size * loads_in_flight;

/// Every lane of the warp must call this. Lane 0 gets the sum.
__device__ float warp_sum(float value) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    value += __shfl_down_sync(all_lanes, value, distance);
  }
  return value;
}

/// Every thread of the block must call this. Thread 0 gets the sum.
__device__ float block_sum(float value) {
  __shared__ float warp_sums[warps_per_block];
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;

  value = warp_sum(value);
  if (lane == 0) warp_sums[warp] = value;
  __syncthreads();  // or warp 0 could read a sum that another warp has yet to store

  if (warp == 0) value = warp_sum(lane < warps_per_block ? warp_sums[lane] : 0.0f);
  __syncthreads();  // or a second call could overwrite a sum that warp 0 has yet to read
  return value;
}

__global__ void sum_fast_kernel(const float* values, int n, float* result) {
  const float4* vectors = reinterpret_cast<const float4*>(values);
  const int vector_count = n / 4;

  // The grid strides over the array in tiles, one for each block.
  float sum = 0;
  for (int start = blockIdx.x * tile_vectors; start < vector_count;
       start += gridDim.x * tile_vectors) {
    float4 loaded[loads_in_flight] = {};
#pragma unroll
    for (int load = 0; load < loads_in_flight; ++load) {
      const int i = start + load * block_size + threadIdx.x;
      if (i < vector_count) loaded[load] = vectors[i];
    }
#pragma unroll
    for (const float4& vector : loaded) sum += (vector.x + vector.y) + (vector.z + vector.w);
  }
  const int thread = blockIdx.x * block_size + threadIdx.x;
  if (thread < n % 4) sum += values[4 * vector_count + thread];

  sum = block_sum(sum);
  if (threadIdx.x == 0) atomicAdd(result, sum);
}

/// Enough blocks to fill the device, or fewer if that would leave threads with little to do.
int grid_size(int n) {
  const int values_per_block = 4 * tile_vectors;
  const int useful = gpulab::ceil_div(n, values_per_block);
  return std::min(useful, blocks_per_multiprocessor * gpulab::multiprocessor_count());
}
// END SOLUTION

}  // namespace

void sum_fast(const float* values, int n, float* result) {
  // BEGIN SOLUTION
  //| // TODO: choose a grid that fills the device but leaves each thread plenty to do, and leave
  //| // the sum in *result. Delete the next line.
  //| gpulab::not_started();
  gpulab::check(cudaMemsetAsync(result, 0, sizeof(float)));
  if (n == 0) return;
  sum_fast_kernel<<<grid_size(n), block_size>>>(values, n, result);
  gpulab::check_launch();
  // END SOLUTION
}
