// Task 1: a softmax that cannot overflow, in three passes over each row.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cfloat>
#include <cmath>
#include <gpulab/gpulab.hpp>

#include "attention.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which a warp or a block takes a row. It finds the largest score, then
//| // the sum of the exponentials, and then writes the weights.
namespace cg = cooperative_groups;

constexpr int warp_size = 32;
constexpr int rows_per_block = 4;  // a warp for each

__global__ void softmax_rows_kernel(const float* scores, float* weights, int rows, int cols) {
  const auto warp = cg::tiled_partition<warp_size>(cg::this_thread_block());
  const int row = blockIdx.x * rows_per_block + warp.meta_group_rank();
  if (row >= rows) return;  // the whole warp leaves together
  scores += row * cols;
  weights += row * cols;
  const int lane = warp.thread_rank();

  // No real score is below this start. It is finite, so a masked row never gives inf - inf.
  float maximum = -FLT_MAX;
  for (int c = lane; c < cols; c += warp_size) maximum = fmaxf(maximum, scores[c]);
  maximum = cg::reduce(warp, maximum, cg::greater<float>());

  float sum = 0;
  for (int c = lane; c < cols; c += warp_size) sum += expf(scores[c] - maximum);
  sum = cg::reduce(warp, sum, cg::plus<float>());

  // The largest score adds 1 to the sum, so only a masked row has a sum of 0.
  const float inverse = sum > 0 ? 1 / sum : 0;
  for (int c = lane; c < cols; c += warp_size) weights[c] = expf(scores[c] - maximum) * inverse;
}
// END SOLUTION

}  // namespace

void softmax_rows(const float* scores, float* weights, int rows, int cols) {
  // BEGIN SOLUTION
  //| // TODO: launch the kernel, and delete the next line.
  //| gpulab::not_started();
  if (rows == 0 || cols == 0) return;
  const int blocks = gpulab::ceil_div(rows, rows_per_block);
  softmax_rows_kernel<<<blocks, rows_per_block * warp_size>>>(scores, weights, rows, cols);
  gpulab::check_launch();
  // END SOLUTION
}
