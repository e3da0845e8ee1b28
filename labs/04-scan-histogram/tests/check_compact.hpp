// What the two compactions share.
#pragma once

#include <climits>
#include <gpulab/harness.hpp>
#include <string>
#include <vector>

using Compact = void (*)(const int* values, int n, int threshold, int* kept, int* count);

inline void check_compact(Compact compact, const std::vector<int>& inputs, int threshold) {
  const int n = static_cast<int>(inputs.size());
  const harness::Input values("values", inputs);
  // Right code may write none of it, and the harness reads all of it back.
  const harness::InOut kept("kept", std::vector<int>(n, -999'999),
                            {.partly_read = true, .partly_written = true});
  const harness::Output<int> count("count", 1, {.partly_written = true});
  harness::show("threshold", threshold);

  harness::run([&] { compact(values.data(), n, threshold, kept.data(), count.data()); });

  std::vector<int> expected;
  for (const int value : inputs) {
    if (value > threshold) expected.push_back(value);
  }
  harness::expect_equal(count, {static_cast<int>(expected.size())});
  harness::expect_equal(kept, expected);
}

inline void check_compact(Compact compact, int n, int threshold) {
  check_compact(compact, harness::random_ints(n, -999, 999), threshold);
}

inline void check_extreme_values(Compact compact) {
  for (const int threshold : {INT_MIN, -1, INT_MAX - 1, INT_MAX}) {
    check_compact(compact, {INT_MIN, INT_MAX, 0, -1, INT_MIN + 1, INT_MAX - 1, INT_MIN}, threshold);
  }
}

/// Only the first and the last 1,000 values are kept.
inline void check_large_compact(Compact compact) {
  harness::try_ends_first();
  constexpr int n = harness::large_size;
  const auto value = [](int i) { return i < 1000 || i >= n - 1000 ? i + 1 : 0; };
  const harness::LargeArray<int> values("values", n, value);
  const harness::LargeArray<int> kept("kept", n);
  const harness::Output<int> count("count", 1);
  harness::run([&] { compact(values.data(), n, 0, kept.data(), count.data()); });
  harness::expect_equal(count, {2000});
  const std::vector<int> start = kept.start(2000);
  for (int i = 0; i < 2000; ++i) {
    const int expected = value(i < 1000 ? i : n - 2000 + i);
    harness::expect(start[i] == expected, "`kept[" + std::to_string(i) + "]` is " +
                                              std::to_string(start[i]) + "; expected " +
                                              std::to_string(expected));
  }
}
