// The stand-in for cuSPARSE: y = alpha * op(A) * x + beta * y. The real library trusts a matrix's
// indices. This one checks them.
#pragma once

#include "sparse_descriptors.hpp"

enum cusparseOperation_t : int {
  CUSPARSE_OPERATION_NON_TRANSPOSE = 0,
  CUSPARSE_OPERATION_TRANSPOSE = 1,
  CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE = 2,
};
enum cusparseSpMVAlg_t : int {
  CUSPARSE_SPMV_ALG_DEFAULT = 0,
  CUSPARSE_SPMV_COO_ALG1 = 1,
  CUSPARSE_SPMV_CSR_ALG1 = 2,
  CUSPARSE_SPMV_CSR_ALG2 = 3,
  CUSPARSE_SPMV_COO_ALG2 = 4,
};

namespace gpulab_sim::libraries::sparse {

inline constexpr const char* index_advice =
    "Check the descriptor against the arrays: their order, the sizes, the index type (int is "
    "CUSPARSE_INDEX_32I) and the index base.";

/// The arguments that cusparseSpMV shares with its helpers.
struct Product {
  cusparseHandle_t handle;
  cusparseOperation_t op;
  const void* alpha;
  cusparseConstSpMatDescr_t a;
  cusparseConstDnVecDescr_t x;
  const void* beta;
  cusparseDnVecDescr_t y;
  cudaDataType type;
  cusparseSpMVAlg_t algorithm;

  bool transposed() const { return op != CUSPARSE_OPERATION_NON_TRANSPOSE; }

  /// Never 0, and growing with the matrix, so that code which skips the question fails here too.
  size_t buffer_bytes() const { return 16 + a->entries / 256 * 4; }

  void check(const Call& call) const {
    call.alive("handle", handle);
    call.alive("matA", a);
    call.alive("vecX", x);
    call.alive("vecY", y);
    call.require_choice("opA", op, 3);
    call.require_choice("alg", algorithm, 5);
    call.require_not_null("alpha", alpha);
    call.require_not_null("beta", beta);

    const char* advice = "x has an element for each column of op(A), and y one for each row.";
    const std::int64_t rows = transposed() ? a->columns : a->rows;
    const std::int64_t columns = transposed() ? a->rows : a->columns;
    call.require(x->size == columns, advice, "`vecX` has %ld elements, but op(A) has %ld columns",
                 x->size, columns);
    call.require(y->size == rows, advice, "`vecY` has %ld elements, but op(A) has %ld rows",
                 y->size, rows);
    if (a->value_type != type || x->value_type != type || y->value_type != type) {
      call.refuse(Refusal::NotSupported, "invalid-launch",
                  "Use CUDA_R_32F throughout for float, or CUDA_R_64F for double. The "
                  "simulator's stand-in has no mixed precision.",
                  "the matrix, the vectors and `computeType` differ in type");
    }
    if (a->index_type != CUSPARSE_INDEX_32I && a->index_type != CUSPARSE_INDEX_64I) {
      call.refuse(Refusal::NotSupported, "invalid-launch", index_advice,
                  "indices must have 32 or 64 bits");
    }
    const bool for_csr = algorithm == CUSPARSE_SPMV_CSR_ALG1 || algorithm == CUSPARSE_SPMV_CSR_ALG2;
    if (algorithm != CUSPARSE_SPMV_ALG_DEFAULT && for_csr != (a->format == CUSPARSE_FORMAT_CSR)) {
      call.refuse(Refusal::InvalidValue, "invalid-launch",
                  "CUSPARSE_SPMV_ALG_DEFAULT suits every format.",
                  "`alg` is for another format than the matrix has");
    }
  }

  void use_buffer(const Call& call, void* buffer) const {
    const char* advice = "Ask cusparseSpMV_bufferSize, and pass that many bytes of device memory.";
    call.require(buffer != nullptr, advice, "`%s` is a null pointer", "externalBuffer");
    call.require_on_device("externalBuffer", buffer, advice);
    static_cast<char*>(buffer)[buffer_bytes() - 1] = 0;  // out of bounds if it is too small
  }

  /// One of the matrix's indices, counted from 0. It must be from `low` to `high`.
  std::int64_t index(const Call& call, const char* what, const void* array, std::int64_t at,
                     std::int64_t low, std::int64_t high) const {
    const std::int64_t stored = a->index_type == CUSPARSE_INDEX_32I
                                    ? static_cast<const std::int32_t*>(array)[at]
                                    : static_cast<const std::int64_t*>(array)[at];
    if (stored < low + a->base || stored > high + a->base) {
      call.refuse(Refusal::Failed, "out-of-bounds", index_advice,
                  "element %ld of the %s is %ld, where it must be from %ld to %ld", at, what,
                  stored, low + a->base, high + a->base);
    }
    return stored - a->base;
  }

  /// Gives `visit` the row and the position of each entry.
  template <class Visit>
  void for_each_entry(const Call& call, Visit visit) const {
    std::int64_t row = 0;
    if (a->format == CUSPARSE_FORMAT_COO) {
      for (std::int64_t entry = 0; entry < a->entries; ++entry) {
        row =
            index(call, "row indices, which must be sorted,", a->row_data, entry, row, a->rows - 1);
        visit(row, entry);
      }
      return;
    }
    for (std::int64_t entry = index(call, "row offsets", a->row_data, 0, 0, 0); row < a->rows;
         ++row) {
      const std::int64_t least = row + 1 == a->rows ? a->entries : entry;
      const std::int64_t end = index(call, "row offsets", a->row_data, row + 1, least, a->entries);
      for (; entry < end; ++entry) visit(row, entry);
    }
  }

  template <class T>
  void run(const Call& call, void* buffer) const {
    const T factor = call.scalar(*handle, "alpha", static_cast<const T*>(alpha));
    const T kept = call.scalar(*handle, "beta", static_cast<const T*>(beta));
    if (y->size == 0) return;
    call.require_on_device("vecY", y->values);
    const Numbers sums(y->size);
    if (a->entries > 0) {
      use_buffer(call, buffer);
      call.require_on_device("matA's rows", a->row_data);
      call.require_on_device("matA's column indices", a->column_indices);
      call.require_on_device("matA's values", a->values);
      call.require_on_device("vecX", x->values);
      call.require_apart("vecY", y->values, "vecX", x->values);
      const T* values = static_cast<const T*>(a->values);
      const T* xs = static_cast<const T*>(x->values);
      for_each_entry(call, [&](std::int64_t row, std::int64_t entry) {
        const std::int64_t column =
            index(call, "column indices", a->column_indices, entry, 0, a->columns - 1);
        const double value = values[entry];
        sums[transposed() ? column : row] += value * xs[transposed() ? row : column];
      });
    }
    T* ys = static_cast<T*>(y->values);
    for (std::int64_t i = 0; i < y->size; ++i) accumulate(ys[i], factor * sums[i], kept);
  }
};

}  // namespace gpulab_sim::libraries::sparse

inline cusparseStatus_t cusparseSpMV_bufferSize(cusparseHandle_t handle, cusparseOperation_t op,
                                                const void* alpha, cusparseConstSpMatDescr_t a,
                                                cusparseConstDnVecDescr_t x, const void* beta,
                                                cusparseDnVecDescr_t y, cudaDataType type,
                                                cusparseSpMVAlg_t algorithm, size_t* bytes) {
  using namespace gpulab_sim::libraries;
  return sparse::attempt(__func__, [&](const Call& call) {
    const sparse::Product product{handle, op, alpha, a, x, beta, y, type, algorithm};
    product.check(call);
    call.require_not_null("bufferSize", bytes);
    *bytes = product.buffer_bytes();
  });
}

/// The real one studies the matrix, to speed up later products. Here there is nothing to prepare.
inline cusparseStatus_t cusparseSpMV_preprocess(cusparseHandle_t handle, cusparseOperation_t op,
                                                const void* alpha, cusparseConstSpMatDescr_t a,
                                                cusparseConstDnVecDescr_t x, const void* beta,
                                                cusparseDnVecDescr_t y, cudaDataType type,
                                                cusparseSpMVAlg_t algorithm, void* buffer) {
  using namespace gpulab_sim::libraries;
  return sparse::attempt(__func__, [&](const Call& call) {
    const sparse::Product product{handle, op, alpha, a, x, beta, y, type, algorithm};
    product.check(call);
    product.use_buffer(call, buffer);
  });
}

inline cusparseStatus_t cusparseSpMV(cusparseHandle_t handle, cusparseOperation_t op,
                                     const void* alpha, cusparseConstSpMatDescr_t a,
                                     cusparseConstDnVecDescr_t x, const void* beta,
                                     cusparseDnVecDescr_t y, cudaDataType type,
                                     cusparseSpMVAlg_t algorithm, void* buffer) {
  using namespace gpulab_sim::libraries;
  return sparse::attempt(__func__, [&](const Call& call) {
    const sparse::Product product{handle, op, alpha, a, x, beta, y, type, algorithm};
    product.check(call);
    wait_for_turn(*handle);
    if (type == CUDA_R_32F) {
      product.run<float>(call, buffer);
    } else {
      product.run<double>(call, buffer);
    }
  });
}
