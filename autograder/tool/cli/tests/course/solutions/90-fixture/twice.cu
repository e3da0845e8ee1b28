#include <gpulab/gpulab.hpp>

#include "fixture.hpp"

__global__ void twice_kernel(const float* in, float* out, int n) {
  // BEGIN SOLUTION
  //| // TODO: compute one element.
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 2 * in[i];
  // END SOLUTION
}

void twice(const float* in, float* out, int n) {
  // BEGIN SOLUTION
  //| gpulab::not_started();  // TODO: launch the kernel in place of this.
  if (n == 0) return;
  twice_kernel<<<(n + 63) / 64, 64>>>(in, out, n);
  // END SOLUTION
}
