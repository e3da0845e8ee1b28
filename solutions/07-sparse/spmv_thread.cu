// Task 2: each thread owns a row, so no two of them ever write to the same place.
#include <gpulab/gpulab.hpp>

#include "sparse.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which one thread works out one element of y. A Csr holds only sizes
//| // and device pointers, so a kernel can take it by value.
constexpr int block_size = 256;

__global__ void spmv_thread_kernel(Csr a, const float* x, float* y) {
  const int row = blockIdx.x * block_size + threadIdx.x;
  if (row >= a.rows) return;

  const int end = a.row_offsets[row + 1];
  float sum = 0;
  for (int entry = a.row_offsets[row]; entry < end; ++entry) {
    sum += a.values[entry] * x[a.columns[entry]];
  }
  y[row] = sum;
}
// END SOLUTION

}  // namespace

void spmv_thread(Csr a, const float* x, float* y) {
  // BEGIN SOLUTION
  //| // TODO: launch it, if there are any rows. Delete the next line.
  //| gpulab::not_started();
  if (a.rows == 0) return;
  spmv_thread_kernel<<<gpulab::ceil_div(a.rows, block_size), block_size>>>(a, x, y);
  gpulab::check_launch();
  // END SOLUTION
}
