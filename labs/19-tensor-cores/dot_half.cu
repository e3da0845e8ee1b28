// Task 1: store in half, and compute in float.
#include <gpulab/gpulab.hpp>

#include "tensor_cores.hpp"

// Headers of your own can go here.

namespace {

// TODO: write a kernel that loads two halves at a time, as a half2. Convert them to float before
// you multiply. Add up each warp's or block's sums before you add them to *result.

}  // namespace

void dot_half(const half* x, const half* y, float* result, int n) {
  // TODO: clear *result, and launch the kernel. Delete the next line.
  gpulab::not_started();
}
