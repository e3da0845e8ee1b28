// Task 2: lanes pass values from register to register, and shared memory only joins the warps.
#include <gpulab/gpulab.hpp>

#include "reductions.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which each warp adds up its values with shuffles. Keep the sum of a
//| // warp and the sum of a block in __device__ functions: the next tasks can use copies of them.
constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int block_size = 512;
constexpr int warps_per_block = block_size / warp_size;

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

__global__ void sum_shuffle_kernel(const float* values, int n, float* result) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  const float sum = block_sum(i < n ? values[i] : 0.0f);
  if (threadIdx.x == 0) atomicAdd(result, sum);
}
// END SOLUTION

}  // namespace

void sum_shuffle(const float* values, int n, float* result) {
  // BEGIN SOLUTION
  //| // TODO: leave the sum in *result. Delete the next line.
  //| gpulab::not_started();
  gpulab::check(cudaMemsetAsync(result, 0, sizeof(float)));
  if (n == 0) return;
  const int blocks = gpulab::ceil_div(n, block_size);
  sum_shuffle_kernel<<<blocks, block_size>>>(values, n, result);
  gpulab::check_launch();
  // END SOLUTION
}
