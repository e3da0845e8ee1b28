// Task 3: a block keeps its row on the chip, so that two passes over it cost only one read.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cmath>
#include <gpulab/gpulab.hpp>

#include "attention.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write one kernel that adds, finds each row's mean and variance, and normalises. The sum
//| // of x and residual should never be stored in global memory.
namespace cg = cooperative_groups;

constexpr int warp_size = 32;
constexpr int per_thread = 8;  // few, so that a multiprocessor has the registers for two rows
constexpr int cols_per_warp = warp_size * per_thread;
constexpr int max_warps = max_norm_cols / cols_per_warp;

/// Every thread of the block must call this, and every thread gets the result.
__device__ float block_sum(float mine, float (&of_warp)[max_warps]) {
  const auto block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<warp_size>(block);
  const unsigned lane = warp.thread_rank();

  mine = cg::reduce(warp, mine, cg::plus<float>());
  if (lane == 0) of_warp[warp.meta_group_rank()] = mine;
  block.sync();  // or a warp could read a sum that another has yet to store
  return cg::reduce(warp, lane < warp.meta_group_size() ? of_warp[lane] : 0.0f, cg::plus<float>());
}

__global__ void __launch_bounds__(max_norm_cols / per_thread)
    layer_norm_kernel(const float* __restrict__ x, const float* __restrict__ residual,
                      const float* __restrict__ gain, const float* __restrict__ bias,
                      float* __restrict__ out, int cols, float epsilon) {
  // Each reduction has its own array, so a quick warp cannot overwrite what a slow one is reading.
  __shared__ float sums[max_warps];
  __shared__ float squares[max_warps];
  x += blockIdx.x * cols;
  residual += blockIdx.x * cols;
  out += blockIdx.x * cols;
  const auto column = [](int i) -> int { return threadIdx.x + i * blockDim.x; };

  float s[per_thread];
  float sum = 0;
#pragma unroll
  for (int i = 0; i < per_thread; ++i) {
    const int c = column(i);
    s[i] = (c < cols ? x[c] : 0.0f) + (c < cols ? residual[c] : 0.0f);
    sum += s[i];
  }
  const float mean = block_sum(sum, sums) / cols;

  // Subtract before squaring. The squares of large values would have no bits left for the spread.
  float square = 0;
#pragma unroll
  for (int i = 0; i < per_thread; ++i) {
    if (column(i) < cols) square += (s[i] - mean) * (s[i] - mean);
  }
  const float variance = block_sum(square, squares) / cols;

  const float scale = rsqrtf(variance + epsilon);
#pragma unroll
  for (int i = 0; i < per_thread; ++i) {
    const int c = column(i);
    if (c < cols) out[c] = (s[i] - mean) * scale * gain[c] + bias[c];
  }
}
// END SOLUTION

}  // namespace

void layer_norm(const float* x, const float* residual, const float* gain, const float* bias,
                float* out, int rows, int cols, float epsilon) {
  // BEGIN SOLUTION
  //| // TODO: launch the kernel, and delete the next line.
  //| gpulab::not_started();
  if (rows == 0 || cols == 0) return;
  const int warps = gpulab::ceil_div(cols, cols_per_warp);
  layer_norm_kernel<<<rows, warps * warp_size>>>(x, residual, gain, bias, out, cols, epsilon);
  gpulab::check_launch();
  // END SOLUTION
}
