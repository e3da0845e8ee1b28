#include <gpulab/gpulab.hpp>

#include "fixture.hpp"

__global__ void negate_kernel(const float* in, float* out, int n) {
  // BEGIN SOLUTION
  //| // TODO: compute one element.
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = -in[i];
  // END SOLUTION
}

void negate(const float* in, float* out, int n) {
  // BEGIN SOLUTION
  //| gpulab::not_started();  // TODO: launch the kernel in place of this.
  if (n == 0) return;
  negate_kernel<<<(n + 63) / 64, 64>>>(in, out, n);
  // END SOLUTION
}
