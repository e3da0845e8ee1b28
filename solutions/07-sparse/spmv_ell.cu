// Task 4: the entries are laid out so that a thread for each row coalesces after all.
#include <gpulab/gpulab.hpp>

#include "sparse.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write two kernels: one that copies CSR's entries into their slots and pads the rest,
//| // and one that multiplies. sparse.hpp shows the layout.
constexpr int block_size = 256;

int blocks_for(int rows) { return gpulab::ceil_div(rows, block_size); }

__global__ void csr_to_ell_kernel(Csr a, int width, int* ell_columns, float* ell_values) {
  const int row = blockIdx.x * block_size + threadIdx.x;
  if (row >= a.rows) return;

  const int first = a.row_offsets[row];
  const int length = a.row_offsets[row + 1] - first;
  for (int k = 0; k < width; ++k) {
    const int slot = k * a.rows + row;
    ell_columns[slot] = k < length ? a.columns[first + k] : ell_padding;
    ell_values[slot] = k < length ? a.values[first + k] : 0.0f;
  }
}

__global__ void spmv_ell_kernel(Ell a, const float* x, float* y) {
  const int row = blockIdx.x * block_size + threadIdx.x;
  if (row >= a.rows) return;

  // Leaving at the first padding would make each load wait for the one before it. With a fixed
  // number of steps, the loads of several can be under way at once.
  float sum = 0;
  for (int k = 0; k < a.width; ++k) {
    const int column = a.columns[k * a.rows + row];
    const float value = a.values[k * a.rows + row];
    if (column != ell_padding) sum += value * x[column];
  }
  y[row] = sum;
}
// END SOLUTION

}  // namespace

void csr_to_ell(Csr a, int width, int* ell_columns, float* ell_values) {
  // BEGIN SOLUTION
  //| // TODO: fill in every slot, padding included. Delete the next line.
  //| gpulab::not_started();
  if (a.rows == 0) return;
  csr_to_ell_kernel<<<blocks_for(a.rows), block_size>>>(a, width, ell_columns, ell_values);
  gpulab::check_launch();
  // END SOLUTION
}

void spmv_ell(Ell a, const float* x, float* y) {
  // BEGIN SOLUTION
  //| // TODO: leave the product in y. Delete the next line.
  //| gpulab::not_started();
  if (a.rows == 0) return;
  spmv_ell_kernel<<<blocks_for(a.rows), block_size>>>(a, x, y);
  gpulab::check_launch();
  // END SOLUTION
}
