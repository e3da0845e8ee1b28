// What the matrix products share. A test's name gives its shape as m x n x k.
#pragma once

#include <cmath>
#include <cstddef>
#include <gpulab/harness.hpp>
#include <gpulab/harness/half.hpp>
#include <vector>

using Gemm = void (*)(const half* a, const half* b, float* c, int m, int n, int k);

struct Shape {
  std::size_t m;
  std::size_t n;
  std::size_t k;
};

/// How many elements past an aligned address each matrix starts.
struct Offsets {
  std::size_t a = 0;
  std::size_t b = 0;
  std::size_t c = 0;
};

/// The least alignment that tasks 3 to 5 are promised.
inline constexpr Offsets by_16_bytes = {.a = 8, .b = 8, .c = 4};

/// `terms` is 0 where every sum is exact.
inline void check_product(Gemm gemm, Shape shape, const std::vector<half>& a_values,
                          const std::vector<half>& b_values, double terms, Offsets offsets = {}) {
  const auto [m, n, k] = shape;
  const harness::Input a("a", a_values, {.offset = offsets.a, .columns = k});
  const harness::Input b("b", b_values, {.offset = offsets.b, .columns = n});
  const harness::Output<float> c("c", m * n, {.offset = offsets.c, .columns = n});
  harness::show("m", m);
  harness::show("n", n);
  harness::show("k", k);

  harness::run([&] { gemm(a.data(), b.data(), c.data(), shape.m, shape.n, shape.k); });

  const std::vector<float> a_floats(a_values.begin(), a_values.end());
  const std::vector<float> b_floats(b_values.begin(), b_values.end());
  std::vector<harness::Expected> expected;
  for (std::size_t row = 0; row < m; ++row) {
    for (std::size_t col = 0; col < n; ++col) {
      double sum = 0;
      double magnitude = 0;
      for (std::size_t d = 0; d < k; ++d) {
        const double term = static_cast<double>(a_floats[row * k + d]) * b_floats[d * n + col];
        sum += term;
        magnitude += std::abs(term);
      }
      expected.push_back({sum, harness::tensor_sum_error(terms, magnitude)});
    }
  }
  harness::expect_close(c, expected);
}

/// Small whole numbers multiply and add exactly in any order, so a single lost term shows.
inline void check_product(Gemm gemm, Shape shape, Offsets offsets = {}) {
  const auto a = harness::to_halves(harness::random_whole_floats(shape.m * shape.k, -4, 9));
  const auto b = harness::to_halves(harness::random_whole_floats(shape.k * shape.n, -4, 9));
  check_product(gemm, shape, a, b, 0, offsets);
}

inline void check_product_of_fractions(Gemm gemm, Shape shape) {
  const auto a = harness::random_halves(shape.m * shape.k, -0.5f, 1);
  const auto b = harness::random_halves(shape.k * shape.n, -0.5f, 1);
  check_product(gemm, shape, a, b, shape.k);
}

inline void check_empty_products(Gemm gemm) {
  check_product(gemm, {0, 8, 8});
  check_product(gemm, {2, 0, 8});
}

/// The largest half, the smallest, and one whose square needs 22 bits. No half holds their sums.
inline void check_extreme_values(Gemm gemm) {
  for (const float value : {65504.0f, 0x1p-24f, 2047.0f}) {
    const std::vector<half> a(8, __float2half(value));
    const std::vector<half> b(64, __float2half(-value));
    check_product(gemm, {1, 8, 8}, a, b, 8);
  }
}

/// Each has more than two tiles of 256 along one side.
inline void check_long_sides(Gemm gemm) {
  check_product(gemm, {521, 8, 8});
  check_product(gemm, {2, 520, 8});
}

/// `elements` counts multiply-adds. k gives even eight deep stages a second round.
inline void check_measured_product(Gemm gemm, std::size_t k) {
  harness::measure("large", std::size_t{256} * 256 * k);
  check_product(gemm, {256, 256, k});
}
