// Task 2: one pass finds both the maximum and the sum, and a second writes the weights.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <gpulab/gpulab.hpp>

#include "attention.hpp"

namespace {

// TODO: write a kernel that keeps a running maximum, and a sum that is relative to it. Decide
// how two such pairs merge, and which pair stands for no scores at all.

}  // namespace

void softmax_online(const float* scores, float* weights, int rows, int cols) {
  // TODO: launch the kernel, and delete the next line.
  gpulab::not_started();
}
