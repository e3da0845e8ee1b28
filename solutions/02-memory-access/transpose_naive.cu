// Task 1: one thread for each element, arranged so that the stores are coalesced.
#include <gpulab/gpulab.hpp>

#include "memory_access.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which each thread moves one element. Its loads and its stores cannot
//| // both be coalesced. Make it the stores.
constexpr int block_width = 32;
constexpr int block_height = 8;

__global__ void transpose_naive_kernel(const float* in, float* out, int rows, int cols) {
  // The lanes of a warp differ in x, so x runs along a row of `out`: down a column of `in`.
  const int row = blockIdx.x * block_width + threadIdx.x;
  const int col = blockIdx.y * block_height + threadIdx.y;
  if (row < rows && col < cols) out[col * rows + row] = in[row * cols + col];
}
// END SOLUTION

}  // namespace

void transpose_naive(const float* in, float* out, int rows, int cols) {
  // BEGIN SOLUTION
  //| // TODO: launch a grid that covers the matrix. Delete the next line.
  //| gpulab::not_started();
  if (rows == 0 || cols == 0) return;
  const dim3 block(block_width, block_height);
  const dim3 grid(gpulab::ceil_div(rows, block_width), gpulab::ceil_div(cols, block_height));
  transpose_naive_kernel<<<grid, block>>>(in, out, rows, cols);
  gpulab::check_launch();
  // END SOLUTION
}
