// Task 3: a block keeps its row on the chip, so that two passes over it cost only one read.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cmath>
#include <gpulab/gpulab.hpp>

#include "attention.hpp"

namespace {

// TODO: write one kernel that adds, finds each row's mean and variance, and normalises. The sum
// of x and residual should never be stored in global memory.

}  // namespace

void layer_norm(const float* x, const float* residual, const float* gain, const float* bias,
                float* out, int rows, int cols, float epsilon) {
  // TODO: launch the kernel, and delete the next line.
  gpulab::not_started();
}
