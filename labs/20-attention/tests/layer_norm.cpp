// A test's name gives its shape as rows x cols.
#include <cmath>
#include <cstddef>
#include <gpulab/harness.hpp>
#include <vector>

#include "attention.hpp"
#include "rows.hpp"

namespace {

struct Problem {
  std::size_t rows;
  std::size_t cols;
  float epsilon = 1e-5f;
  std::vector<float> x = harness::random_floats(rows * cols, -1, 2);
  std::vector<float> residual = harness::random_floats(rows * cols, -1, 1);
  std::vector<float> gain = harness::random_whole_floats(rows == 0 ? 0 : cols, -3, 3);
  std::vector<float> bias = harness::random_whole_floats(rows == 0 ? 0 : cols, -3, 3);
};

void add_expected_row(const Problem& p, std::size_t first,
                      std::vector<harness::Expected>& expected) {
  const auto s = [&](std::size_t c) { return double{p.x[first + c]} + p.residual[first + c]; };
  double mean = 0;
  double magnitude = 0;
  for (std::size_t c = 0; c < p.cols; ++c) {
    mean += s(c) / p.cols;
    magnitude += (std::abs(p.x[first + c]) + std::abs(p.residual[first + c])) / p.cols;
  }
  double variance = 0;
  for (std::size_t c = 0; c < p.cols; ++c) variance += (s(c) - mean) * (s(c) - mean) / p.cols;
  const double deviation = std::sqrt(variance + p.epsilon);

  // An error in the mean moves each difference from it, and so the deviation, by at most as much.
  // That grows with the mean. The error of E[s^2] - mean^2 grows with its square, and does not fit.
  const double roundings = additions(p.cols) + 8;
  const double shift = harness::rounding_error(roundings, magnitude) / deviation;
  for (std::size_t c = 0; c < p.cols; ++c) {
    const double z = (s(c) - mean) / deviation;
    const double terms = std::abs(z * p.gain[c]) + std::abs(p.bias[c]);
    const double from_mean = shift * (1 + std::abs(z)) * std::abs(p.gain[c]);
    expected.push_back(
        {z * p.gain[c] + p.bias[c], from_mean + harness::rounding_error(roundings, terms)});
  }
}

void check(const Problem& p) {
  const harness::ArrayOptions matrix = {.columns = p.cols, .like_result = true};
  const harness::Input x("x", p.x, matrix);
  const harness::Input residual("residual", p.residual, matrix);
  const harness::Input gain("gain", p.gain);
  const harness::Input bias("bias", p.bias);
  const harness::Output<float> out("out", p.x.size(), {.columns = p.cols});
  harness::show("rows", p.rows);
  harness::show("cols", p.cols);
  harness::show("epsilon", p.epsilon);

  harness::run([&] {
    layer_norm(x.data(), residual.data(), gain.data(), bias.data(), out.data(), p.rows, p.cols,
               p.epsilon);
  });

  std::vector<harness::Expected> expected;
  for (std::size_t first = 0; first < p.x.size(); first += p.cols) {
    add_expected_row(p, first, expected);
  }
  harness::expect_close(out, expected);
}

void check_scaled(float scale, float epsilon) {
  Problem p = {2, 5, epsilon};
  for (float& value : p.x) value *= scale;
  for (float& value : p.residual) value *= scale;
  check(p);
}

/// The deviation is about 1. The first row gets its mean from x, and the second from residual.
void check_large_mean(std::size_t cols) {
  Problem p = {2, cols};
  p.x = harness::random_floats(2 * cols, -0.125f, 0.125f);
  for (std::size_t i = 0; i < 2 * cols; ++i) p.residual[i] = i % 2 == 0 ? 1.125f : -1.125f;
  for (std::size_t c = 0; c < cols; ++c) {
    p.x[c] += 10'000;
    p.residual[cols + c] -= 10'000;
  }
  check(p);
}

}  // namespace

TEST_CASE("does nothing for 0 rows or 0 columns") {
  check({0, 3});
  check({3, 0});
}

TEST_CASE("normalises 1 x 2 values") { check({1, 2, 1e-5f, {1, 2}, {0, 3}, {1, 1}, {0, 0}}); }
TEST_CASE("normalises 2 x 3 values, with gain and bias") { check({2, 3}); }

TEST_CASE("gives the bias for a constant row") {
  check({3, 1});
  check({1, 3, 1e-5f, {1, 2, 3}, {2, 1, 0}});
}

TEST_CASE("adds epsilon to the variance, under the root") {
  check_scaled(1, 0.5f);
  check_scaled(1e-3f, 1e-5f);
  check_scaled(1e-6f, 1e-12f);
}

TEST_CASE("normalises values of up to a million") { check_scaled(500'000, 1e-5f); }
TEST_CASE("normalises 2 x 6 values whose mean is 10,000") { check_large_mean(6); }
TEST_CASE("normalises 301 x 7 values") { check({301, 7}); }

TEST_CASE("normalises rows of 31 to 8,192 values") {
  for (const std::size_t cols : {31, 32, 33, 100, 255, 257, 516, 1023, 1025, 4099, 8191, 8192}) {
    Problem p = {3, cols};
    p.x.back() = 50;  // so that losing it shows at any length
    check(p);
  }
}

TEST_CASE("normalises rows of 100 to 8,192 values whose mean is 10,000") {
  for (const int cols : {100, 1031, 8192}) check_large_mean(cols);
}

TEST_CASE("normalises 40 x 2,048 values") {
  harness::measure("many rows", std::size_t{40} * 2048);
  check({40, 2048});
}

// Each residual cancels its x, so every result is exactly the bias.
TEST_CASE("normalises 65,539 x 2 values (large)") {
  harness::try_ends_first();
  constexpr int n = many_rows * 2;
  const harness::LargeArray<float> x("x", n, [](int i) { return i % 7; });
  const harness::LargeArray<float> residual("residual", n, [](int i) { return -(i % 7); });
  const harness::Input<float> gain("gain", {2, 3});
  const harness::Input<float> bias("bias", {4, 5});
  const harness::LargeArray<float> out("out", n, {.columns = 2});
  harness::run([&] {
    layer_norm(x.data(), residual.data(), gain.data(), bias.data(), out.data(), many_rows, 2, 1);
  });
  out.expect_equal([](int i) { return 4 + i % 2; });
}
