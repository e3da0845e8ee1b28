// What the three scans share.
#pragma once

#include <climits>
#include <cstddef>
#include <gpulab/harness.hpp>
#include <vector>

using Scan = void (*)(const unsigned* in, unsigned* out, int n);

/// A few values are small, to read well in a failure. Many use all 32 bits, so that sums wrap.
inline std::vector<unsigned> scan_inputs(std::size_t n) {
  std::vector<unsigned> values(n);
  for (unsigned& value : values) {
    value = n < 2000 ? harness::random_int(1, 9) : harness::random_bits();
  }
  return values;
}

inline std::vector<unsigned> scan_each_row(const std::vector<unsigned>& in, std::size_t length) {
  std::vector<unsigned> out(in.size());
  for (std::size_t i = 0; i < in.size(); ++i) out[i] = i % length == 0 ? 0 : out[i - 1] + in[i - 1];
  return out;
}

/// These values, and their sums, are what code may mistake for "no value" or "not ready".
inline std::vector<unsigned> extreme_inputs(std::size_t n) {
  std::vector<unsigned> values = {UINT_MAX, 0, 1, INT_MAX, 1, INT_MAX};
  values.resize(n);  // so that each later tile adds up to 0, and follows a sum of UINT_MAX
  return values;
}

inline void check_scan(Scan scan, const std::vector<unsigned>& values, std::size_t in_offset = 0,
                       std::size_t out_offset = 0) {
  const int n = static_cast<int>(values.size());
  // No result depends on the last value, so right code need not read it.
  const harness::Input in("in", values, {.offset = in_offset, .partly_read = true});
  const harness::Output<unsigned> out("out", n, {.offset = out_offset, .partly_written = true});

  harness::run([&] { scan(in.data(), out.data(), n); });

  harness::expect_equal(out, scan_each_row(values, n));
}

inline void check_scan(Scan scan, int n, std::size_t in_offset = 0, std::size_t out_offset = 0) {
  check_scan(scan, scan_inputs(n), in_offset, out_offset);
}

/// Zeros, but for the first and the last 1,000.
inline constexpr auto large_input = [](int i) {
  return i < 1000 || i >= harness::large_size - 1000 ? i * 2654435761U + 1 : 0;
};

/// More than 4,096 tiles of 4,096, so that even such tiles need a third level.
inline void check_large_scan(Scan scan) {
  harness::try_ends_first();
  constexpr int n = harness::large_size;
  const harness::LargeArray<unsigned> in("in", n, large_input);
  const harness::LargeArray<unsigned> out("out", n);

  harness::run([&] { scan(in.data(), out.data(), n); });

  out.expect_equal([sum = 0U](int i) mutable { return (sum += large_input(i)) - large_input(i); });
}
