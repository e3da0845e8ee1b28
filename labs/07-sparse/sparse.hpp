// The contracts of lab 07. README.md says how each task is graded.
//
// Every pointer is to device memory, and one to an empty array may be null. Rows, columns and
// entries each number from 0 to 2^30, and are counted from 0. A matrix need not be square. Outputs
// hold garbage on entry. Sums may be formed in any order. A function need not wait for its kernels.
//
// The comments show this matrix in each format:     | 5 . . 2 |
//                                                   | . . . . |
//                                                   | . 7 1 3 |
#pragma once

/// Compressed sparse rows. Row r has the entries from row_offsets[r] up to, but not including,
/// row_offsets[r + 1]. It may have none. Within a row, the columns ascend. A value may be 0.
struct Csr {
  int rows;                // 3
  int cols;                // 4
  int entries;             // 5
  const int* row_offsets;  // 0 2 2 5
  const int* columns;      // 0 3 1 2 3
  const float* values;     // 5 2 7 1 3
};

/// The column of a slot that holds no entry. Its value is 0.
constexpr int ell_padding = -1;

/// Every row has `width` slots: its entries in order, and then padding. Slot k of row r is element
/// k * rows + r of both arrays. There are at most 2^30 slots in all.
struct Ell {
  int rows;             // 3
  int cols;             // 4
  int width;            // 3
  const int* columns;   // 0 -1 1   3 -1 2   -1 -1 3
  const float* values;  // 5  0 7   2  0 1    0  0 3
};

/// Fills in all rows + 1 offsets, given the row of each entry in ascending order: 0 0 2 2 2. The
/// columns and values of COO that is sorted like this are those of CSR already.
void coo_to_csr(const int* entry_rows, int entries, int rows, int* row_offsets);

/// y = a x, where x has a.cols elements and y has a.rows. An empty row gives 0. With no rows there
/// is nothing to do. One thread takes each row.
void spmv_thread(Csr a, const float* x, float* y);

/// The same product, with a warp for each row.
void spmv_warp(Csr a, const float* x, float* y);

/// Fills in all a.rows * width slots of an Ell's arrays. No row of `a` is longer than `width`.
void csr_to_ell(Csr a, int width, int* ell_columns, float* ell_values);

/// The same product, from ELL.
void spmv_ell(Ell a, const float* x, float* y);

/// The same product, with the work shared out evenly whatever the lengths of the rows.
void spmv_balanced(Csr a, const float* x, float* y);

/// The same product, as fast as cuSPARSE.
void spmv_fast(Csr a, const float* x, float* y);
