// Task 4: the products are summed as they are made, and never reach memory.
#include <algorithm>
#include <gpulab/gpulab.hpp>

#include "reductions.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel that multiplies and sums in one pass, as fast as your sum_fast.
constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int block_size = 256;
constexpr int warps_per_block = block_size / warp_size;

// Several times the blocks that fit at once, so that multiprocessors which finish early find more.
constexpr int blocks_per_multiprocessor = 32;
// A thread with several loads under way waits for memory once for them all.
constexpr int loads_in_flight = 4;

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

__global__ void dot_kernel(const float* a, const float* b, int n, float* result) {
  const int first = blockIdx.x * block_size + threadIdx.x;
  const int stride = gridDim.x * block_size;
  const float4* a_vectors = reinterpret_cast<const float4*>(a);
  const float4* b_vectors = reinterpret_cast<const float4*>(b);
  const int vector_count = n / 4;

  float sum = 0;
#pragma unroll loads_in_flight
  for (int i = first; i < vector_count; i += stride) {
    const float4 u = a_vectors[i];
    const float4 v = b_vectors[i];
    sum += u.x * v.x + u.y * v.y + u.z * v.z + u.w * v.w;
  }
  const int leftover = 4 * vector_count + first;
  if (leftover < n) sum += a[leftover] * b[leftover];

  sum = block_sum(sum);
  if (threadIdx.x == 0) atomicAdd(result, sum);
}

/// Enough blocks to fill the device, or fewer if that would leave threads with little to do.
int grid_size(int n) {
  const int values_per_block = block_size * loads_in_flight * 4;
  const int useful = gpulab::ceil_div(n, values_per_block);
  return std::min(useful, blocks_per_multiprocessor * gpulab::multiprocessor_count());
}
// END SOLUTION

}  // namespace

void dot(const float* a, const float* b, int n, float* result) {
  // BEGIN SOLUTION
  //| // TODO: leave the dot product in *result. Delete the next line.
  //| gpulab::not_started();
  gpulab::check(cudaMemsetAsync(result, 0, sizeof(float)));
  if (n == 0) return;
  dot_kernel<<<grid_size(n), block_size>>>(a, b, n, result);
  gpulab::check_launch();
  // END SOLUTION
}
