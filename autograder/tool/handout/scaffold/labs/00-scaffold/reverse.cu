#include <gpulab/gpulab.hpp>

#include "contracts.hpp"

constexpr int block_size = 256;

__global__ void reverse_kernel(const float* in, float* out, int n) {
  // TODO: write one element of `out`.
}

void reverse(const float* in, float* out, int n) {
  // TODO: launch a thread for each element, and delete the next line.
  gpulab::not_started();
}
