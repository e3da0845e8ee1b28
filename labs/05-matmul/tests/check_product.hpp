// What the tasks share. A test's name gives its shape as m x n x k.
#pragma once

#include <cfloat>
#include <cmath>
#include <cstddef>
#include <gpulab/harness.hpp>
#include <vector>

using Matmul = void (*)(const float* a, const float* b, float* c, int m, int n, int k);

struct Shape {
  std::size_t m;
  std::size_t n;
  std::size_t k;
};

/// How many floats past an aligned address each matrix starts.
struct Offsets {
  std::size_t a = 0;
  std::size_t b = 0;
  std::size_t c = 0;
};

inline void check_product(Matmul matmul, Shape shape, const std::vector<float>& a_values,
                          const std::vector<float>& b_values, double roundings, Offsets offsets) {
  const std::size_t m = shape.m;
  const std::size_t n = shape.n;
  const std::size_t k = shape.k;
  const harness::Input a("a", a_values, {.offset = offsets.a, .columns = k});
  const harness::Input b("b", b_values, {.offset = offsets.b, .columns = n});
  const harness::Output<float> c("c", m * n, {.offset = offsets.c, .columns = n});
  harness::show("m", m);
  harness::show("n", n);
  harness::show("k", k);

  harness::run([&] { matmul(a.data(), b.data(), c.data(), m, n, k); });

  std::vector<harness::Expected> expected;
  for (std::size_t row = 0; row < m; ++row) {
    for (std::size_t col = 0; col < n; ++col) {
      double sum = 0;
      double magnitude = 0;
      for (std::size_t d = 0; d < k; ++d) {
        const double term = static_cast<double>(a_values[row * k + d]) * b_values[d * n + col];
        sum += term;
        magnitude += std::abs(term);
      }
      expected.push_back({sum, harness::rounding_error(roundings, magnitude)});
    }
  }
  harness::expect_close(c, expected);
}

/// Small whole numbers multiply and add exactly in any order, so a single lost term shows.
inline void check_product(Matmul matmul, Shape shape, Offsets offsets = {}) {
  const auto a = harness::random_whole_floats(shape.m * shape.k, -4, 9);
  const auto b = harness::random_whole_floats(shape.k * shape.n, -4, 9);
  check_product(matmul, shape, a, b, 0, offsets);
}

/// In the worst order, one term is rounded as a product and then in each of k - 1 additions.
inline void check_product_of_fractions(Matmul matmul, Shape shape) {
  const auto a = harness::random_floats(shape.m * shape.k, -0.5f, 1);
  const auto b = harness::random_floats(shape.k * shape.n, -0.5f, 1);
  check_product(matmul, shape, a, b, shape.k, {});
}

inline void check_empty_products(Matmul matmul) {
  check_product(matmul, {0, 2, 2});
  check_product(matmul, {2, 0, 2});
}

/// Every row is a multiple of 16 bytes long, and yet one matrix at a time is out of line.
inline void check_unaligned_starts(Matmul matmul, Shape shape) {
  check_product(matmul, shape, {.a = 1});
  check_product(matmul, shape, {.b = 2});
  check_product(matmul, shape, {.c = 3});
}

/// Rows of A are not a multiple of 16 bytes long, and then rows of B and C.
inline void check_unaligned_rows(Matmul matmul) {
  check_product(matmul, {12, 20, 18});
  check_product(matmul, {12, 18, 20});
}

/// Each sum has only one term that is not zero, so nothing overflows.
inline void check_extreme_values(Matmul matmul) {
  const std::vector<float> extremes = {FLT_MAX, -FLT_MAX, 0, FLT_MIN};
  const std::vector<float> swap = {0, 1, 1, 0};
  check_product(matmul, {2, 2, 2}, extremes, swap, 0, {});
  check_product(matmul, {2, 2, 2}, swap, extremes, 0, {});
}
