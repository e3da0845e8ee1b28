// Task 1: a softmax that cannot overflow, in three passes over each row.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cfloat>
#include <cmath>
#include <gpulab/gpulab.hpp>

#include "attention.hpp"

namespace {

// TODO: write a kernel in which a warp or a block takes a row. It finds the largest score, then
// the sum of the exponentials, and then writes the weights.

}  // namespace

void softmax_rows(const float* scores, float* weights, int rows, int cols) {
  // TODO: launch the kernel, and delete the next line.
  gpulab::not_started();
}
