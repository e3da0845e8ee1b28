// Task 3: a warp shares each row, so that neighbouring lanes load neighbouring entries.
#include <gpulab/gpulab.hpp>

#include "sparse.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which the lanes of a warp share a row of any length, and then
//| // combine their sums into one element of y.
constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int block_size = 256;
constexpr int rows_per_block = block_size / warp_size;

__global__ void spmv_warp_kernel(Csr a, const float* x, float* y) {
  // Counting in warps keeps this within an int, where a thread's index in the grid would not be.
  const int row = blockIdx.x * rows_per_block + threadIdx.x / warp_size;
  const int lane = threadIdx.x % warp_size;
  if (row >= a.rows) return;  // whole warps leave, so no shuffle below misses a lane

  const int end = a.row_offsets[row + 1];
  float sum = 0;
  for (int entry = a.row_offsets[row] + lane; entry < end; entry += warp_size) {
    sum += a.values[entry] * x[a.columns[entry]];
  }
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    sum += __shfl_down_sync(all_lanes, sum, distance);
  }
  if (lane == 0) y[row] = sum;
}
// END SOLUTION

}  // namespace

void spmv_warp(Csr a, const float* x, float* y) {
  // BEGIN SOLUTION
  //| // TODO: launch a warp for each row. Delete the next line.
  //| gpulab::not_started();
  if (a.rows == 0) return;
  spmv_warp_kernel<<<gpulab::ceil_div(a.rows, rows_per_block), block_size>>>(a, x, y);
  gpulab::check_launch();
  // END SOLUTION
}
