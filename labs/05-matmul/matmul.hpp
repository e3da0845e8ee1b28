// The contracts of lab 05. README.md says how each task is graded.
//
// Every function computes C = A B, where A is m x k, B is k x n and C is m x n:
//
//   c[row * n + col] = the sum over d < k of a[row * k + d] * b[d * n + col]
//
// The matrices are row-major, lie in device memory and do not overlap. Each may start at any
// float, so not always on a 16-byte boundary. All values are finite. C holds garbage on entry.
//
// m, n and k are each from 0 to 32,768, so an index fits in an int. With m or n = 0 there is
// nothing to do. With k = 0, C becomes all zeros. An empty matrix may be a null pointer.
//
// Work in float, and form sums in any order. A function need not wait for its kernels.
#pragma once

/// A thread for each element of C, with coalesced loads.
void matmul_naive(const float* a, const float* b, float* c, int m, int n, int k);

/// A block shares tiles of A and B through shared memory.
void matmul_tiled(const float* a, const float* b, float* c, int m, int n, int k);

/// Each thread keeps a thread tile of C in registers.
void matmul_registers(const float* a, const float* b, float* c, int m, int n, int k);

/// Loads move four floats where alignment allows, and there are few barriers.
void matmul_prefetch(const float* a, const float* b, float* c, int m, int n, int k);

/// The challenge: as close to cuBLAS as you can get.
void matmul_tuned(const float* a, const float* b, float* c, int m, int n, int k);
