#include <gpulab/gpulab.hpp>

#include "fixture.hpp"

__global__ void negate_kernel(const float* in, float* out, int n) {
  // TODO: compute one element.
}

void negate(const float* in, float* out, int n) {
  gpulab::not_started();  // TODO: launch the kernel in place of this.
}
