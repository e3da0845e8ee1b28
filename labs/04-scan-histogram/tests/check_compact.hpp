// What the two compactions share.
#pragma once

#include <climits>
#include <gpulab/harness.hpp>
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
