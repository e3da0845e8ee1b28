#include <gpulab/gpulab.hpp>

#include "contracts.hpp"

constexpr int block_size = 256;

__global__ void reverse_kernel(const float* in, float* out, int n) {
  // BEGIN SOLUTION
  //| // TODO: write one element of `out`.
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[n - 1 - i];
  // END SOLUTION
}

void reverse(const float* in, float* out, int n) {
  // BEGIN SOLUTION
  //| // TODO: launch a thread for each element, and delete the next line.
  //| gpulab::not_started();
  if (n == 0) return;
  const int blocks = (n + block_size - 1) / block_size;
  reverse_kernel<<<blocks, block_size>>>(in, out, n);
  // END SOLUTION
}
