// Task 2: one pass finds both the maximum and the sum, and a second writes the weights.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <gpulab/gpulab.hpp>

#include "attention.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel that keeps a running maximum, and a sum that is relative to it. Decide
//| // how two such pairs merge, and which pair stands for no scores at all.
namespace cg = cooperative_groups;

constexpr int warp_size = 32;
constexpr int max_block_size = 1024;
constexpr int max_warps = max_block_size / warp_size;
constexpr int batch_size = 16;  // the loads that a thread has under way at once

/// All that the softmax needs to know of some scores.
struct Summary {
  float maximum;
  float sum;  // of exp(score - maximum)
};

/// The identity. Its maximum is finite, so that masks never give inf - inf.
__device__ Summary no_scores() { return {-FLT_MAX, 0}; }

__device__ Summary merge(Summary a, Summary b) {
  const float maximum = fmaxf(a.maximum, b.maximum);
  return {maximum, a.sum * __expf(a.maximum - maximum) + b.sum * __expf(b.maximum - maximum)};
}

/// Every thread of the block must call this, and every thread gets the result.
__device__ Summary merge_block(Summary mine) {
  __shared__ Summary of_warp[max_warps];
  const auto block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<warp_size>(block);
  const unsigned lane = warp.thread_rank();

  mine = cg::reduce(warp, mine, merge);
  if (lane == 0) of_warp[warp.meta_group_rank()] = mine;
  block.sync();  // or a warp could read a summary that another has yet to store
  return cg::reduce(warp, lane < warp.meta_group_size() ? of_warp[lane] : no_scores(), merge);
}

/// A thread's next scores, which lie a block apart. Those past the end of the row are masked.
struct Batch {
  float scores[batch_size];

  __device__ void load(const float* row, int first, int cols) {
#pragma unroll
    for (int i = 0; i < batch_size; ++i) {
      const int c = first + i * blockDim.x;
      scores[i] = c < cols ? row[c] : -INFINITY;
    }
  }

  __device__ Summary summarise() const {
    Summary summary = no_scores();
#pragma unroll
    for (const float score : scores) summary.maximum = fmaxf(summary.maximum, score);
#pragma unroll
    for (const float score : scores) summary.sum += __expf(score - summary.maximum);
    return summary;
  }
};

__global__ void __launch_bounds__(max_block_size)
    softmax_online_kernel(const float* scores, float* weights, int cols) {
  scores += blockIdx.x * cols;
  weights += blockIdx.x * cols;
  const int stride = batch_size * blockDim.x;

  // The first pass takes a thread's first batch last, so the second finds it still in registers.
  // A row that fits into one batch for each thread is read only once.
  Batch batch;
  Summary row = no_scores();
  for (int first = threadIdx.x + stride; first < cols; first += stride) {
    batch.load(scores, first, cols);
    row = merge(row, batch.summarise());
  }
  batch.load(scores, threadIdx.x, cols);
  row = merge_block(merge(row, batch.summarise()));

  const float inverse = row.sum > 0 ? 1 / row.sum : 0;
  for (int first = threadIdx.x; first < cols; first += stride) {
    if (first >= stride) batch.load(scores, first, cols);
#pragma unroll
    for (int i = 0; i < batch_size; ++i) {
      const int c = first + i * blockDim.x;
      if (c < cols) weights[c] = __expf(batch.scores[i] - row.maximum) * inverse;
    }
  }
}
// END SOLUTION

}  // namespace

void softmax_online(const float* scores, float* weights, int rows, int cols) {
  // BEGIN SOLUTION
  //| // TODO: launch the kernel, and delete the next line.
  //| gpulab::not_started();
  if (rows == 0 || cols == 0) return;
  constexpr int cols_per_warp = warp_size * batch_size;
  const int warps = std::min(gpulab::ceil_div(cols, cols_per_warp), max_warps);
  softmax_online_kernel<<<rows, warps * warp_size>>>(scores, weights, cols);
  gpulab::check_launch();
  // END SOLUTION
}
