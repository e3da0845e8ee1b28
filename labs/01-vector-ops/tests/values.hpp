// Inputs, and the reference that both SAXPY tasks share.
#pragma once

#include <cfloat>
#include <cmath>
#include <gpulab/harness.hpp>
#include <vector>

/// Short arrays hold whole numbers, so that a failure can be checked by eye.
inline std::vector<float> test_values(int n) {
  return n <= 8 ? harness::random_whole_floats(n, -9, 9) : harness::random_floats(n, -10, 10);
}

/// Values that code may mistake for "no value".
inline std::vector<float> extreme_values() { return {0, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY}; }

/// The two inputs of a large case. Their sums and products are exact.
inline constexpr auto first_value = [](unsigned i) { return static_cast<int>(i % 1021 + 1); };
inline constexpr auto second_value = [](int i) { return (i >> 14) + 2; };

template <typename Saxpy>
void check_extreme_saxpy(Saxpy saxpy) {
  harness::show("a", 0.5);
  const harness::Input x("x", extreme_values());
  const harness::InOut<float> y("y", {2, 0, 0, -FLT_MAX, FLT_MAX});

  harness::run([&] { saxpy(0.5f, x.data(), y.data(), 5); });

  harness::expect_equal(y, {2, FLT_MAX / 2, -FLT_MAX / 2, INFINITY, -INFINITY});
}

template <typename Saxpy>
void check_large_saxpy(int n, Saxpy saxpy) {
  harness::try_ends_first();
  const harness::LargeArray<float> x("x", n, first_value);
  const harness::LargeArray<float> y("y", n, second_value);

  harness::run([&] { saxpy(3, x.data(), y.data(), n); });

  y.expect_equal([](int i) { return 3 * first_value(i) + second_value(i); });
}

/// Calls `saxpy(a, x, y)` on arrays that start the given number of floats past a boundary.
template <typename Saxpy>
void check_saxpy(int n, std::size_t x_offset, std::size_t y_offset, Saxpy saxpy) {
  const float a = harness::random_int(2, 9) + (n <= 8 ? 0.0f : 0.5f);
  const auto x_values = test_values(n);
  const auto y_values = test_values(n);
  harness::show("a", a);
  const harness::Input x("x", x_values, {.offset = x_offset});
  const harness::InOut y("y", y_values, {.offset = y_offset});

  harness::run([&] { saxpy(a, x.data(), y.data()); });

  std::vector<harness::Expected> expected;
  for (int i = 0; i < n; ++i) {
    const double product = double{a} * x_values[i];
    const double magnitude = std::abs(product) + std::abs(y_values[i]);
    expected.push_back({product + y_values[i], harness::rounding_error(2, magnitude)});
  }
  harness::expect_close(y, expected);
}
