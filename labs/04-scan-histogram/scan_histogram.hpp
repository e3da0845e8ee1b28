// The contracts of lab 04. README.md says how each task is graded.
//
// Every pointer is to device memory, and no two arrays overlap. An array starts on a 16-byte
// boundary unless its contract says otherwise. It may have 0 to 2^30 elements, and with none its
// pointer may be null. Outputs hold garbage on entry. Sums wrap around at 2^32, as unsigned
// arithmetic does. A function need not wait for its kernels.
#pragma once

/// `in` and `out` have `rows` rows of `length` values, stored row after row, and `length` is at
/// most 1,024. Each element of `out` is the sum of those before it in the same row of `in`, so each
/// row starts with 0. If either size is 0, it does nothing.
void scan_rows(const unsigned* in, unsigned* out, int rows, int length);

/// out[i] = in[0] + ... + in[i - 1], so out[0] = 0. For n = 0 it does nothing.
void scan_long(const unsigned* in, unsigned* out, int n);

/// The same scan, in one pass over memory. The arrays may start at any element.
void scan_fast(const unsigned* in, unsigned* out, int n);

/// Copies the values that are greater than `threshold` to the start of `kept`, in their order, and
/// sets *count to their number: 0 for n = 0. `kept` has room for n; the rest of it may be anything.
void compact(const int* values, int n, int threshold, int* kept, int* count);

/// The same compaction, in one pass over memory.
void compact_fast(const int* values, int n, int threshold, int* kept, int* count);

constexpr int bin_count = 256;

/// counts[v] = how many of the n bytes equal v, for all 256 bins: zeros for n = 0.
void histogram_shared(const unsigned char* bytes, int n, unsigned* counts);

/// The same histogram, at memory speed whatever the data. `bytes` may start at any address.
void histogram_fast(const unsigned char* bytes, int n, unsigned* counts);
