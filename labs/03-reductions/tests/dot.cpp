#include <cfloat>
#include <cmath>
#include <gpulab/harness.hpp>

#include "check_sum.hpp"
#include "reductions.hpp"

static void check(const std::vector<float>& a_values, const std::vector<float>& b_values,
                  int roundings) {
  const int n = static_cast<int>(a_values.size());
  const harness::Input a("a", a_values);
  const harness::Input b("b", b_values);
  const harness::Output<float> result("result", 1);

  harness::run([&] { dot(a.data(), b.data(), n, result.data()); });

  double total = 0;
  double magnitude = 0;
  for (int i = 0; i < n; ++i) {
    const double product = double{a_values[i]} * b_values[i];
    total += product;
    magnitude += std::abs(product);
  }
  harness::expect_close(result, {{total, harness::rounding_error(roundings, magnitude)}});
}

/// Up to 2^24 / 9 of these products add up exactly in any order, so a single lost one shows.
static void check(int n) {
  const auto a = harness::random_whole_floats(n, -1, 3);
  check(a, harness::random_whole_floats(n, -1, 3), 0);
}

TEST_CASE("gives 0 for empty arrays") { check(0); }
TEST_CASE("multiplies and sums 1 pair") { check(1); }
TEST_CASE("multiplies and sums 4 pairs") { check(4); }
TEST_CASE("multiplies and sums 7 pairs") { check(7); }

TEST_CASE("takes zeros and the largest floats") {
  for (const float extreme : {FLT_MAX, -FLT_MAX}) {
    const harness::Input<float> a("a", {0, extreme, FLT_MAX, 0, 0});
    const harness::Input<float> b("b", {-FLT_MAX, 1, 0, 0, 1});
    const harness::Output<float> result("result", 1);
    harness::run([&] { dot(a.data(), b.data(), 5, result.data()); });
    harness::expect_equal(result, {extreme});
  }
}

TEST_CASE("multiplies and sums 509 pairs of fractions") {
  const auto a = harness::random_floats(509, -0.5f, 1);
  check(a, harness::random_floats(509, -0.5f, 1), 509);
}

TEST_CASE("multiplies and sums 1,026 pairs") { check(1026); }
TEST_CASE("multiplies and sums 4,096 pairs") { check(4096); }

TEST_CASE("multiplies and sums 20,011 pairs, and then 7 others") {
  check(20'011);
  check(7);
}

TEST_CASE("multiplies and sums 1,500,007 pairs") {
  harness::measure("large", 1'500'007);
  check(1'500'007);
}

TEST_CASE("multiplies and sums 16,793,601 pairs (large)") {
  harness::try_ends_first();
  constexpr int n = harness::large_size;
  const harness::LargeArray<float> a("a", n, nonzero_ends);
  const harness::LargeArray<float> b("b", n, [](int) { return 2; });
  const harness::Output<float> result("result", 1);
  harness::run([&] { dot(a.data(), b.data(), n, result.data()); });
  harness::expect_equal(result, {6000});
}
