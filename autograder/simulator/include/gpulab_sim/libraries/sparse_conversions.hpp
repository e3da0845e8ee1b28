// The stand-in for cuSPARSE: between the row of each entry (COO) and the start of each row (CSR).
#pragma once

#include "sparse_descriptors.hpp"

inline cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int* entry_rows,
                                         int entries, int rows, int* row_offsets,
                                         cusparseIndexBase_t base) {
  using namespace gpulab_sim::libraries;
  return sparse::attempt(__func__, [&](const Call& call) {
    wait_for_turn(call.alive("handle", handle));
    if (entries > 0) call.require_on_device("cooRowInd", entry_rows);
    call.require_on_device("csrRowPtr", row_offsets);
    for (int row = 0, entry = 0; row <= rows; ++row) {
      while (entry < entries && entry_rows[entry] - base < row) ++entry;
      row_offsets[row] = entry + base;
    }
  });
}

inline cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int* row_offsets,
                                         int entries, int rows, int* entry_rows,
                                         cusparseIndexBase_t base) {
  using namespace gpulab_sim::libraries;
  return sparse::attempt(__func__, [&](const Call& call) {
    wait_for_turn(call.alive("handle", handle));
    if (entries == 0) return;
    call.require_on_device("csrRowPtr", row_offsets);
    call.require_on_device("cooRowInd", entry_rows);
    for (int row = 0; row < rows; ++row) {
      for (int entry = row_offsets[row]; entry < row_offsets[row + 1]; ++entry)
        entry_rows[entry - base] = row + base;
    }
  });
}
