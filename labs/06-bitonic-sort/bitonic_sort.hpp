// The contracts of lab 06. README.md says how each task is graded.
//
// Every function sorts in place, smallest key first. A key may be any unsigned value, UINT_MAX
// included, and keys may repeat. Every pointer is to device memory, and every array starts on a
// 16-byte boundary. With no keys there is nothing to do, and the pointers may be null. A function
// need not wait for its kernels.
#pragma once

/// Sorts n keys, where n is 0 or a power of two up to 2^30. One launch for each step of the
/// network.
void sort_global(unsigned* keys, int n);

/// The same, with the steps that stay inside a tile done in shared memory.
void sort_shared(unsigned* keys, int n);

/// The longest row that sort_rows() takes.
inline constexpr int max_row_length = 256;

/// Sorts each row of a row-major `rows` x `length` matrix on its own. `length` is anything from 0
/// to max_row_length, and there are at most 2^30 keys in all.
///
/// `values` is null, or a matrix of the same shape whose elements move with their keys. Among equal
/// keys, the values may end up in any order.
void sort_rows(unsigned* keys, unsigned* values, int rows, int length);

/// Sorts any number of keys from 0 to 2^30, in place, and with few loads of each key.
void sort_fused(unsigned* keys, int n);

/// Sorts any number of keys from 0 to 2^30 by their digits. It may use a second array as large.
void sort_radix(unsigned* keys, int n);
