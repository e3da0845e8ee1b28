// Task 5: the entries are shared out instead of the rows, so no row is too long for anyone.
#include <gpulab/gpulab.hpp>

#include "sparse.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which no thread has much to do, even if one row holds half of the
//| // entries or thousands of rows in succession hold none. Do not spend an atomic on each entry.
constexpr int block_size = 256;
constexpr int entries_per_thread = 8;  // one sector of columns, and one of values
constexpr int entries_per_block = block_size * entries_per_thread;

/// The first row that ends after `entry`. Empty rows may start where it does, but they end there.
__device__ int row_of(const Csr& a, int entry) {
  int low = 0;
  int high = a.rows - 1;
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (a.row_offsets[middle + 1] <= entry) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/// Each thread takes a run of entries, and adds to y once for each row that the run touches.
__global__ void spmv_balanced_kernel(Csr a, const float* x, float* y) {
  const int first = blockIdx.x * entries_per_block + threadIdx.x * entries_per_thread;
  if (first >= a.entries) return;
  const int end = min(first + entries_per_thread, a.entries);

  int row = row_of(a, first);
  int row_end = a.row_offsets[row + 1];
  float sum = 0;
  for (int entry = first; entry < end; ++entry) {
    if (entry == row_end) {
      atomicAdd(&y[row], sum);
      sum = 0;
      // Usually the next row goes on from here. If it is empty, so may a million more be.
      row = a.row_offsets[row + 2] > entry ? row + 1 : row_of(a, entry);
      row_end = a.row_offsets[row + 1];
    }
    sum += a.values[entry] * x[a.columns[entry]];
  }
  atomicAdd(&y[row], sum);  // the next thread may have more of this row
}
// END SOLUTION

}  // namespace

void spmv_balanced(Csr a, const float* x, float* y) {
  // BEGIN SOLUTION
  //| // TODO: leave the product in y, with 0 for each empty row. Delete the next line.
  //| gpulab::not_started();
  if (a.rows == 0) return;
  gpulab::check(cudaMemsetAsync(y, 0, a.rows * sizeof(float)));
  if (a.entries == 0) return;
  spmv_balanced_kernel<<<gpulab::ceil_div(a.entries, entries_per_block), block_size>>>(a, x, y);
  gpulab::check_launch();
  // END SOLUTION
}
