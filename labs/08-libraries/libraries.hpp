// The contracts of lab 08. README.md says how each task is graded.
//
// Every pointer is to device memory, no two arrays overlap, and outputs hold garbage on entry. An
// empty array's pointer may be null. The handles belong to the caller: they come in pointer mode
// HOST and on the default stream, and must be left so. A function need not wait for the device.
#pragma once

#include <cublas_v2.h>
#include <cusparse.h>

/// z[i] = (x[i] - mean) / deviation, to within 0.001, where deviation is the root of the mean of
/// (x[i] - mean)^2. If all values are equal, z is all zeros. With n = 0 it does nothing.
/// The values may be any finite floats, so their squares need a double.
void standardize(const float* x, int n, float* z);

/// Record i has keys[i], which may be any int, and values[i]. Writes the distinct keys in
/// ascending order to group_keys, and the mean of each one's values to means. Returns how many
/// there are, which is 0 for n = 0. Both outputs have room for n; the rest may hold anything.
int group_means(const int* keys, const float* values, int n, int* group_keys, float* means);

/// A layer of a neural network: y[s][o] = the sum over i of x[s][i] * w[o][i]. All are row-major:
///
///   x  samples by inputs, and part of a wider table: its rows start x_stride >= inputs apart
///   w  outputs by inputs
///   y  samples by outputs
///
/// inputs and outputs are at least 1. With samples = 0 it does nothing.
void linear_layer(cublasHandle_t blas, const float* x, int x_stride, const float* w, float* y,
                  int samples, int inputs, int outputs);

/// A sparse matrix in CSR form. Row r has the entries from row_offsets[r] up to row_offsets[r + 1],
/// in ascending order of column. Indices count from 0. A row may be empty, but a matrix with rows
/// has at least one entry.
struct CsrMatrix {
  int rows;
  int columns;
  int entries;
  const int* row_offsets;
  const int* column_indices;
  const double* values;
};

struct Handles {
  cublasHandle_t blas;
  cusparseHandle_t sparse;
};

/// r = b - A x. Returns the Euclidean length of r, which is 0 if A has no rows. A need not be
/// square.
double residual(Handles handles, const CsrMatrix& a, const double* x, const double* b, double* r);

/// Improves the guess in x toward the solution of A x = b, by conjugate gradients without a
/// preconditioner. A is symmetric and positive definite. Before each step, it stops if
/// |r| <= tolerance * |b| or if max_steps have been taken. Returns the number of steps taken, which
/// is 0 if A has no rows.
int conjugate_gradients(Handles handles, const CsrMatrix& a, const double* b, double* x,
                        double tolerance, int max_steps);
