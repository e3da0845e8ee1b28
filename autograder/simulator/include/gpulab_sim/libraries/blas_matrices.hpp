// The stand-in for cuBLAS: routines on column-major matrices. Each reads its operands once, so
// the counts are the least that any implementation could move.
#pragma once

#include "blas_vectors.hpp"
#include "product.hpp"

namespace gpulab_sim::libraries::blas {

inline constexpr const char* column_major_advice =
    "cuBLAS is column-major: a leading dimension is the distance from one column to the next, as "
    "stored. A row-major matrix looks to it like the transpose, and that distance is from one of "
    "your rows to the next.";

/// How op(A), of `rows` by `columns` elements, is laid out. `letter` is the one that the manual
/// uses: 'a' for A, lda and transa.
inline abi::Operand operand(const Call& call, char letter, cudaDataType type, long long leading,
                            long long rows, long long columns, cublasOperation_t op = CUBLAS_OP_N) {
  const char option[] = {'t', 'r', 'a', 'n', 's', letter, 0};
  call.require_choice(option, op, 3);
  const bool plain = op == CUBLAS_OP_N;
  const long long stored_rows = plain ? rows : columns;
  call.require(leading >= 1, column_major_advice, "`ld%c` is %lld, and must be at least 1", letter,
               leading);
  call.require(leading >= stored_rows, column_major_advice,
               "`ld%c` is %lld, but by the other arguments a column of %c has %lld elements",
               letter, leading, letter - 'a' + 'A', stored_rows);
  return {nullptr, type, plain ? 1 : leading, plain ? leading : 1};
}

template <class T>
class Matrix {
 public:
  Matrix(const Call& call, char letter, T* data, int leading, int rows, int columns,
         cublasOperation_t op = CUBLAS_OP_N)
      : name_{static_cast<char>(letter - 'a' + 'A')},
        data_(data),
        shape_(operand(call, letter, {}, leading, rows, columns, op)) {}

  void require_on_device(const Call& call) const { call.require_on_device(name_, data_); }
  T& operator()(int row, int column) const {
    return data_[row * shape_.row_step + column * shape_.column_step];
  }

 private:
  char name_[2];
  T* data_;
  abi::Operand shape_;
};

inline void require_step(const Call& call, const char* name, int step) {
  call.require(step != 0, "It is the distance between elements: 1 for a plain array.", "`%s` is 0",
               name);
}

template <class T>
cublasStatus_t gemv(cublasHandle_t handle, cublasOperation_t trans, int m, int n, const T* alpha,
                    const T* A, int lda, const T* x, int incx, const T* beta, T* y, int incy) {
  return compute<T>("cublas%gemv", handle, [&](const Call& call) {
    call.require_size("m", m);
    call.require_size("n", n);
    // Unlike gemm's, these m and n describe A as it is stored.
    const int rows = trans == CUBLAS_OP_N ? m : n;
    const int columns = trans == CUBLAS_OP_N ? n : m;
    const Matrix a(call, 'a', A, m == 0 && lda == 0 ? 1 : lda, rows, columns, trans);
    require_step(call, "incx", incx);
    require_step(call, "incy", incy);
    if (m == 0 || n == 0) return;

    const T factor = call.scalar(*handle, "alpha", alpha);
    const T kept = call.scalar(*handle, "beta", beta);
    const Strided ys(call, "y", y, rows, incy);
    const Numbers sums(rows);
    if (factor != 0) {
      a.require_on_device(call);
      const Strided xs(call, "x", x, columns, incx);
      call.require_apart("y", y, "x", x);
      for (int column = 0; column < columns; ++column) {
        const double weight = xs[column];
        for (int row = 0; row < rows; ++row) sums[row] += a(row, column) * weight;
      }
    }
    for (int row = 0; row < rows; ++row) accumulate(ys[row], factor * sums[row], kept);
  });
}

template <class T>
cublasStatus_t ger(cublasHandle_t handle, int m, int n, const T* alpha, const T* x, int incx,
                   const T* y, int incy, T* A, int lda) {
  return compute<T>("cublas%ger", handle, [&](const Call& call) {
    call.require_size("m", m);
    call.require_size("n", n);
    require_step(call, "incx", incx);
    require_step(call, "incy", incy);
    const Matrix a(call, 'a', A, lda, m, n);
    if (m == 0 || n == 0) return;

    const T factor = call.scalar(*handle, "alpha", alpha);
    if (factor == 0) return;
    a.require_on_device(call);
    const Strided xs(call, "x", x, m, incx);
    const Strided ys(call, "y", y, n, incy);
    const Numbers scaled(m);
    for (int row = 0; row < m; ++row) scaled[row] = factor * xs[row];
    for (int column = 0; column < n; ++column) {
      const double weight = ys[column];
      for (int row = 0; row < m; ++row) accumulate(a(row, column), scaled[row] * weight, T{1});
    }
  });
}

template <class T>
cublasStatus_t geam(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,
                    int m, int n, const T* alpha, const T* A, int lda, const T* beta, const T* B,
                    int ldb, T* C, int ldc) {
  return compute<T>("cublas%geam", handle, [&](const Call& call) {
    call.require_size("m", m);
    call.require_size("n", n);
    const Matrix a(call, 'a', A, lda, m, n, transa);
    const Matrix b(call, 'b', B, ldb, m, n, transb);
    const Matrix c(call, 'c', C, ldc, m, n);
    if (m == 0 || n == 0) return;
    const char* advice = "It works in place only with CUBLAS_OP_N and the same leading dimension.";
    const char* complaint = "`C` is the same array as `%s`, but laid out differently";
    call.require(C != A || (transa == CUBLAS_OP_N && lda == ldc), advice, complaint, "A");
    call.require(C != B || (transb == CUBLAS_OP_N && ldb == ldc), advice, complaint, "B");

    // An operand whose factor is 0 is not read, and may be null.
    const T a_factor = call.scalar(*handle, "alpha", alpha);
    const T b_factor = call.scalar(*handle, "beta", beta);
    if (a_factor != 0) a.require_on_device(call);
    if (b_factor != 0) b.require_on_device(call);
    c.require_on_device(call);
    for (int column = 0; column < n; ++column) {
      for (int row = 0; row < m; ++row) {
        c(row, column) = (a_factor != 0 ? a_factor * a(row, column) : 0) +
                         (b_factor != 0 ? b_factor * b(row, column) : 0);
      }
    }
  });
}

}  // namespace gpulab_sim::libraries::blas

inline constexpr auto& cublasSgemv = gpulab_sim::libraries::blas::gemv<float>;
inline constexpr auto& cublasDgemv = gpulab_sim::libraries::blas::gemv<double>;
inline constexpr auto& cublasSger = gpulab_sim::libraries::blas::ger<float>;
inline constexpr auto& cublasDger = gpulab_sim::libraries::blas::ger<double>;
inline constexpr auto& cublasSgeam = gpulab_sim::libraries::blas::geam<float>;
inline constexpr auto& cublasDgeam = gpulab_sim::libraries::blas::geam<double>;
