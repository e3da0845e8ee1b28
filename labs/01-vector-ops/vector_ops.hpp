// The contracts of lab 01. README.md says how each task is graded.
//
// Any n from 0 to 2^30 is allowed. With n = 0 there is nothing to do, and the pointers may be null.
// Arrays do not overlap. A function that takes device arrays need not wait for its kernel.
#pragma once

#include <cstddef>

/// out[i] = a[i] * b[i]. The arrays are in device memory.
void multiply(const float* a, const float* b, float* out, int n);

/// out[i] = a[i] + b[i]. The arrays are in ordinary host memory, and `out` is complete on return.
/// If a CUDA call fails, as when n is too large for the device, this throws an exception,
/// and leaves nothing allocated.
void add_host_arrays(const float* a, const float* b, float* out, std::size_t n);

/// y[i] = a * x[i] + y[i], in one launch of `blocks` blocks of `threads` threads, whatever n is.
/// The arrays are in device memory. The launch shape is valid, and has at most 2^30 threads.
void saxpy_strided(float a, const float* x, float* y, int n, int blocks, int threads);

/// y[i] = a * x[i] + y[i], moving 16 bytes at a time where the addresses allow it.
/// The arrays are in device memory, and each may start at any float of an allocation.
void saxpy_float4(float a, const float* x, float* y, int n);
