#include <cfloat>
#include <cmath>
#include <gpulab/harness.hpp>

#include "reductions.hpp"

static void check(const std::vector<float>& inputs) {
  const int n = static_cast<int>(inputs.size());
  const harness::Input values("values", inputs);
  const harness::Output<int> index("index", 1);

  harness::run([&] { argmax(values.data(), n, index.data()); });

  int best = -1;
  for (int i = 0; i < n; ++i) {
    if (best < 0 || inputs[i] > inputs[best]) best = i;
  }
  harness::expect_equal(index, {best});
}

/// Fractions below 1, but for a 1 at each of `positions`.
static std::vector<float> with_peaks(int n, const std::vector<int>& positions) {
  auto values = harness::random_floats(n, -2, 0.99f);
  for (const int position : positions) values[position] = 1;
  return values;
}

static void check_large(int peak) {
  harness::try_ends_first();
  constexpr int n = harness::large_size;
  const harness::LargeArray<float> values("values", n,
                                          [=](int i) { return i == peak ? 1 : -(i & 1023) - 1; });
  const harness::Output<int> index("index", 1);
  harness::run([&] { argmax(values.data(), n, index.data()); });
  harness::expect_equal(index, {peak});
}

TEST_CASE("gives -1 for no values") { check({}); }
TEST_CASE("finds the only value") { check({7}); }
TEST_CASE("finds the largest of 5 values") { check({3, 1, 4, 9, 5}); }
TEST_CASE("finds the largest of 5 negative values") { check({-3, -8, -2, -9, -5}); }
TEST_CASE("prefers the first of 3 equal values") { check({1, 6, 6, 2, 6, 3, 0}); }

TEST_CASE("copes with infinities") {
  check({-INFINITY, -INFINITY, -INFINITY});
  check({1, INFINITY, -INFINITY, INFINITY});
}

TEST_CASE("copes with the largest and the smallest floats") {
  check({-INFINITY, -FLT_MAX});
  check({-INFINITY, -INFINITY, -FLT_MAX, -INFINITY, -FLT_MAX});
  check({-FLT_MAX, std::nextafter(-FLT_MAX, 0.0f)});
  check({1, FLT_MAX, FLT_MAX});
  check({FLT_MAX, INFINITY});
  check({-FLT_MIN, 0});
  check({0, FLT_MIN / 2, 0});
}

TEST_CASE("tells apart values that differ in the last bit") {
  check({1, std::nextafter(1.0f, 2.0f), 1});
}

TEST_CASE("finds the largest of 1,027 values at either end") {
  check(with_peaks(1027, {1026}));
  check(with_peaks(1027, {0}));
}

TEST_CASE("finds the largest of 4,099 negative values") {
  check(harness::random_floats(4099, -9, -1));
}

// Of two that are a power of two apart, the later often falls to an earlier thread or block.
TEST_CASE("prefers the first of two equal values in any two lanes, warps or blocks") {
  for (int boundary = 4; boundary <= 4096; boundary *= 2) {
    check(with_peaks(boundary + 5, {boundary - 1, boundary}));
  }
}

TEST_CASE("prefers the first of many equal values among 20,011") {
  check(with_peaks(20'011, harness::random_ints(2000, 5'000, 20'010)));
}

TEST_CASE("prefers the start of a plateau that fills most of 50,021 values") {
  auto values = with_peaks(50'021, {});
  for (int i = 1'234; i < 50'021; ++i) values[i] = 1;
  check(values);
}

TEST_CASE("prefers the first of many equal values among 100,003") {
  harness::measure("large", 100'003);
  check(with_peaks(100'003, harness::random_ints(200, 60'000, 100'002)));
}

// More blocks than any one block has threads, so a last pass cannot take one winner each.
TEST_CASE("finds the largest of 1,050,011 values near the end") {
  check(with_peaks(1'050'011, {harness::random_int(1'049'000, 1'050'000)}));
}

TEST_CASE("finds the last of 16,793,601 values (large)") { check_large(harness::large_size - 1); }

TEST_CASE("finds the value before the last of 16,793,601 (large)") {
  check_large(harness::large_size - 2);
}
