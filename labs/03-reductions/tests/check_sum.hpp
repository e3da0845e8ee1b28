// What the three sums share.
#pragma once

#include <cfloat>
#include <cmath>
#include <gpulab/harness.hpp>
#include <vector>

using Sum = void (*)(const float* values, int n, float* result);

inline void check_sum(Sum sum, const std::vector<float>& inputs, int roundings) {
  const harness::Input values("values", inputs);
  const harness::Output<float> result("result", 1);

  harness::run([&] { sum(values.data(), static_cast<int>(inputs.size()), result.data()); });

  double total = 0;
  double magnitude = 0;
  for (const float value : inputs) {
    total += value;
    magnitude += std::abs(value);
  }
  harness::expect_close(result, {{total, harness::rounding_error(roundings, magnitude)}});
}

/// Up to 2^24 / 9 of these add up exactly in any order, so a single lost value shows.
inline void check_sum(Sum sum, int n) { check_sum(sum, harness::random_whole_floats(n, -4, 9), 0); }

/// In the worst order, one value takes part in every addition.
inline void check_sum_of_fractions(Sum sum, int n) {
  check_sum(sum, harness::random_floats(n, -0.5f, 1), n);
}

inline void check_sum_of_extremes(Sum sum) {
  for (const float extreme : {FLT_MAX, -FLT_MAX}) {
    const harness::Input<float> values("values", {0, extreme, 0, 0, 0});
    const harness::Output<float> result("result", 1);
    harness::run([&] { sum(values.data(), 5, result.data()); });
    harness::expect_equal(result, {extreme});
  }
}

/// The first and the last 1,000 values are 1 and 2 in turn, and the rest 0.
inline constexpr auto nonzero_ends = [](int i) {
  return i < 1000 || i >= harness::large_size - 1000 ? 1 + i % 2 : 0;
};

inline void check_large_sum(Sum sum) {
  harness::try_ends_first();
  const harness::LargeArray<float> values("values", harness::large_size, nonzero_ends);
  const harness::Output<float> result("result", 1);
  harness::run([&] { sum(values.data(), harness::large_size, result.data()); });
  harness::expect_equal(result, {3000});
}
