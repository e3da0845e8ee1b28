// Task 3: a grid of any size covers an array of any size.
#include <gpulab/gpulab.hpp>

#include "vector_ops.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel that is right with fewer threads than elements, and with more.
//| // Neighbouring threads should work on neighbouring elements.
__global__ void saxpy_strided_kernel(float a, const float* x, float* y, int n) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  const int stride = gridDim.x * blockDim.x;
  // In each round the grid covers one unbroken stretch, so a warp's accesses lie side by side.
  for (int i = first; i < n; i += stride) y[i] = a * x[i] + y[i];
}
// END SOLUTION

}  // namespace

void saxpy_strided(float a, const float* x, float* y, int n, int blocks, int threads) {
  // BEGIN SOLUTION
  //| // TODO: launch once, in the shape that the caller chose. Delete the next line.
  //| gpulab::not_started();
  saxpy_strided_kernel<<<blocks, threads>>>(a, x, y, n);
  gpulab::check_launch();
  // END SOLUTION
}
