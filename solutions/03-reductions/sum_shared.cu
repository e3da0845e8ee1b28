// Task 1: each block sums its values by a tree in shared memory.
#include <gpulab/gpulab.hpp>

#include "reductions.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which a block adds up its share of the values in shared memory,
//| // halving the number of partial sums at each step. Then combine the blocks' sums.
constexpr int block_size = 512;  // a power of two, so that the tree halves evenly

__global__ void sum_shared_kernel(const float* values, int n, float* result) {
  __shared__ float partial[block_size];
  const int t = threadIdx.x;
  const int i = blockIdx.x * block_size + t;

  // Threads past the end stay for the barriers, and bring a zero.
  partial[t] = i < n ? values[i] : 0.0f;
  __syncthreads();  // or the first step could read a slot that is not yet filled

  for (int half = block_size / 2; half > 0; half /= 2) {
    if (t < half) partial[t] += partial[t + half];
    __syncthreads();  // or the next step could read a sum that is not yet made
  }

  if (t == 0) atomicAdd(result, partial[0]);
}
// END SOLUTION

}  // namespace

void sum_shared(const float* values, int n, float* result) {
  // BEGIN SOLUTION
  //| // TODO: leave the sum in *result, which is in device memory. Delete the next line.
  //| gpulab::not_started();
  gpulab::check(cudaMemsetAsync(result, 0, sizeof(float)));
  if (n == 0) return;
  const int blocks = gpulab::ceil_div(n, block_size);
  sum_shared_kernel<<<blocks, block_size>>>(values, n, result);
  gpulab::check_launch();
  // END SOLUTION
}
