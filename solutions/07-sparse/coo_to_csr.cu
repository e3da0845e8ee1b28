// Task 1: from the row of each entry to the first entry of each row.
#include <gpulab/gpulab.hpp>

#include "sparse.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel that fills in row_offsets. Rows may be empty or very long, and no
//| // thread should have much more to do because of either.
constexpr int block_size = 256;

/// A row's offset is the number of entries in earlier rows. They come first, so bisection counts
/// them. That holds for an empty row too, and for the one past the last.
__global__ void coo_to_csr_kernel(const int* entry_rows, int entries, int rows, int* row_offsets) {
  const int row = blockIdx.x * block_size + threadIdx.x;
  if (row > rows) return;

  int low = 0;         // entries before this one are in earlier rows
  int high = entries;  // entries from this one on are not
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (entry_rows[middle] < row) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  row_offsets[row] = low;
}
// END SOLUTION

}  // namespace

void coo_to_csr(const int* entry_rows, int entries, int rows, int* row_offsets) {
  // BEGIN SOLUTION
  //| // TODO: launch it. There is one more offset than there are rows. Delete the next line.
  //| gpulab::not_started();
  const int blocks = rows / block_size + 1;  // for rows + 1 offsets
  coo_to_csr_kernel<<<blocks, block_size>>>(entry_rows, entries, rows, row_offsets);
  gpulab::check_launch();
  // END SOLUTION
}
