// What the two histograms share.
#pragma once

#include <bit>
#include <cstddef>
#include <gpulab/harness.hpp>
#include <vector>

#include "scan_histogram.hpp"

using Histogram = void (*)(const unsigned char* bytes, int n, unsigned* counts);
using Bytes = std::vector<unsigned char>;

inline Bytes uniform_bytes(std::size_t n) {
  Bytes bytes(n);
  for (unsigned char& byte : bytes) byte = harness::random_bits();
  return bytes;
}

/// Half of them have one value, a quarter another, and so on, in no order.
inline Bytes skewed_bytes(std::size_t n) {
  const int commonest = harness::random_int(0, bin_count - 1);
  Bytes bytes(n);
  for (unsigned char& byte : bytes)
    byte = commonest + 37 * std::countr_zero(harness::random_bits());
  return bytes;
}

inline void check_histogram(Histogram histogram, const Bytes& values, std::size_t offset = 0) {
  const harness::Input bytes("bytes", values, {.offset = offset});
  const harness::Output<unsigned> counts("counts", bin_count, {.partly_written = true});

  harness::run([&] { histogram(bytes.data(), static_cast<int>(values.size()), counts.data()); });

  std::vector<unsigned> expected(bin_count);
  for (const unsigned char value : values) ++expected[value];
  harness::expect_equal(counts, expected);
}

/// Equal bytes take a counter as high as n bytes can.
inline void check_large_histogram(Histogram histogram, int n) {
  const harness::LargeArray<unsigned char> bytes("bytes", n, [](int) { return 255; });
  const harness::Output<unsigned> counts("counts", bin_count);

  harness::run([&] { histogram(bytes.data(), n, counts.data()); });

  std::vector<unsigned> expected(bin_count);
  expected[255] = n;
  harness::expect_equal(counts, expected);
}
