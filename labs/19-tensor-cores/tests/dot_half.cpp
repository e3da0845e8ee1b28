#include <cmath>
#include <gpulab/harness.hpp>
#include <gpulab/harness/half.hpp>
#include <vector>

#include "tensor_cores.hpp"

namespace {

/// `terms` is 0 where the sum is exact.
void check(const std::vector<float>& first, const std::vector<float>& second, double terms = 0) {
  const std::vector<half> x_values = harness::to_halves(first);
  const std::vector<half> y_values = harness::to_halves(second);
  const harness::Input x("x", x_values, {.offset = 8});
  const harness::Input y("y", y_values);
  const harness::Output<float> result("result", 1, {.partly_written = true});

  harness::run([&] { dot_half(x.data(), y.data(), result.data(), x.size()); });

  double sum = 0;
  double magnitude = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double term = static_cast<double>(__half2float(x_values[i])) * __half2float(y_values[i]);
    sum += term;
    magnitude += std::abs(term);
  }
  harness::expect_close(result, {{sum, harness::rounding_error(terms, magnitude)}});
}

void check_whole_numbers(int n) {
  check(harness::random_whole_floats(n, 1, 5), harness::random_whole_floats(n, -2, 7));
}

/// In each place of a pair, and as the odd one at the end.
void check_one_product(float value) {
  for (int place = 0; place < 3; ++place) {
    std::vector<float> values(3);
    values[place] = value;
    check(values, values);
  }
}

}  // namespace

TEST_CASE("gives 0 for no values") { check_whole_numbers(0); }
TEST_CASE("multiplies 2 values") { check_whole_numbers(2); }
TEST_CASE("multiplies 1 value") { check_whole_numbers(1); }

TEST_CASE("multiplies 3 to 17 values") {
  for (int n = 3; n <= 17; ++n) check_whole_numbers(n);
}

TEST_CASE("keeps a product that is too large for a half") { check_one_product(65504); }
TEST_CASE("keeps a product that is too small for a half") { check_one_product(0x1p-24f); }
TEST_CASE("keeps all 22 bits of a product") { check_one_product(1 + 0x1p-10f); }
TEST_CASE("adds 2,048 and 1, which as halves give 2,048") { check({2048, 0, 1, 0}, {1, 1, 1, 1}); }

TEST_CASE("multiplies 101 fractions") {
  check(harness::random_floats(101, -0.5f, 1), harness::random_floats(101, -0.5f, 1), 101);
}

TEST_CASE("multiplies 511, 514 and 2,051 values") {
  for (const int n : {511, 514, 2051}) check_whole_numbers(n);
}

TEST_CASE("multiplies 200,003 values") {
  harness::measure("large", 200'003);
  check_whole_numbers(200'003);
}

TEST_CASE("multiplies 16,793,601 values (large)") {
  harness::try_ends_first();
  constexpr int n = harness::large_size;
  const auto at_the_ends = [](int i) { return i < 3 || i >= n - 5 ? 3.0f : 0.0f; };
  const harness::LargeArray<half> x("x", n, at_the_ends), y("y", n, at_the_ends);
  const harness::Output<float> result("result", 1, {.partly_written = true});
  harness::run([&] { dot_half(x.data(), y.data(), result.data(), n); });
  harness::expect_equal(result, {72});
}
