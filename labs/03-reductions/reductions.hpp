// The contracts of lab 03. README.md says how each task is graded.
//
// Every pointer is to device memory, and every array starts on a 16-byte boundary. Any n from 0 to
// 2^30 is allowed; with n = 0 the input pointers may be null. The result holds garbage on entry.
// Sums may be formed in any order. A function need not wait for its kernels.
#pragma once

/// *result = values[0] + ... + values[n - 1], which is 0 for n = 0. By a tree in shared memory.
void sum_shared(const float* values, int n, float* result);

/// The same sum, with warp shuffles in place of the tree.
void sum_shuffle(const float* values, int n, float* result);

/// The same sum, as fast as memory can deliver the values.
void sum_fast(const float* values, int n, float* result);

/// *result = a[0] * b[0] + ... + a[n - 1] * b[n - 1], which is 0 for n = 0.
void dot(const float* a, const float* b, int n, float* result);

/// *index = the position of the largest value: the first, if there are several, and -1 for n = 0.
/// Values may be infinite. None is NaN or a negative zero.
void argmax(const float* values, int n, int* index);
