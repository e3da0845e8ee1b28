#include <cfloat>
#include <cmath>
#include <gpulab/harness.hpp>

#include "libraries.hpp"

static void check(const std::vector<float>& values) {
  const int n = static_cast<int>(values.size());
  double mean = 0;
  for (const double value : values) mean += value;
  mean /= n;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);

  const harness::Input x("x", values);
  const harness::Output<float> z("z", n, {.partly_written = squares == 0});
  harness::run([&] { standardize(x.data(), n, z.data()); });

  std::vector<harness::Expected> expected;
  for (const double value : values) {
    expected.push_back({squares == 0 ? 0 : (value - mean) / std::sqrt(squares / n), 0.001});
  }
  if (n > 0) {
    harness::show("mean", mean);
    harness::show("deviation", std::sqrt(squares / n));
  }
  harness::expect_close(z, expected);
}

TEST_CASE("does nothing with no values") { check({}); }
TEST_CASE("standardizes 2 values") { check({3, 8}); }
TEST_CASE("standardizes 5 fractions") { check({0.5f, -0.25f, 1.75f, 0.125f, 0.75f}); }
TEST_CASE("gives 0 for 1 value") { check({2.5f}); }
TEST_CASE("gives zeros for 7 equal values") { check(std::vector<float>(7, -3)); }
TEST_CASE("standardizes the largest floats") { check({FLT_MAX, FLT_MAX, 0, -FLT_MAX, -FLT_MAX}); }
TEST_CASE("standardizes 257 tiny fractions") { check(harness::random_floats(257, -1e-7f, 3e-7f)); }

// In floats, the mean of the squares less the square of the mean leaves only rounding error here.
TEST_CASE("standardizes 509 values that are all near 10,000") {
  check(harness::random_whole_floats(509, 9'995, 10'005));
}

// Float totals of these soon pass 2^24, beyond which they cannot hold every whole number.
TEST_CASE("standardizes 20,000 values whose sum needs a double") {
  std::vector<float> values(20'000, 10'001);
  for (int i = 0; i < 20'000; i += 7) values[i] = 10'003;
  check(values);
}

TEST_CASE("standardizes 20,011 values, and then 6 others") {
  harness::measure("large", 20'011);
  check(harness::random_floats(20'011, -4, 9));
  check(harness::random_floats(6, 5, 9));
}

TEST_CASE("standardizes 300,007 values (large)") { check(harness::random_floats(300'007, -4, 9)); }
