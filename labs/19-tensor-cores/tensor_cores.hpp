// The contracts of lab 19. README.md says how each task is graded.
//
// All arrays lie in device memory and do not overlap. An empty one may be a null pointer. All
// values are finite, and outputs hold garbage on entry. No product or sum may be rounded to half:
// form them in float, in any order. A function need not wait for its kernels.
#pragma once

#include <cuda_fp16.h>

/// *result = x[0] y[0] + ... + x[n - 1] y[n - 1], or 0 if n is 0. n is at most 2^30, and may be
/// odd. x and y start on 16-byte boundaries.
void dot_half(const half* x, const half* y, float* result, int n);

// The others compute C = A B, where A is m x k, B is k x n and C is m x n, all row-major:
//
//   c[row * n + col] = the sum over d < k of a[row * k + d] * b[d * n + col]
//
// m, n and k are each from 0 to 32,768, so an index fits in an int. With m or n = 0 there is
// nothing to do. With k = 0, C becomes all zeros.

/// With WMMA. Any shape is allowed, and each matrix may start at any element.
void gemm_wmma(const half* a, const half* b, float* c, int m, int n, int k);

// For the last three, n and k are multiples of 8, and each matrix starts on a 16-byte boundary. So
// every row does too. m may be any number.

/// With mma.sync and ldmatrix.
void gemm_mma(const half* a, const half* b, float* c, int m, int n, int k);

/// The same, while cp.async fetches the next K tiles.
void gemm_pipelined(const half* a, const half* b, float* c, int m, int n, int k);

/// The challenge: with TMA and wgmma.
void gemm_hopper(const half* a, const half* b, float* c, int m, int n, int k);
