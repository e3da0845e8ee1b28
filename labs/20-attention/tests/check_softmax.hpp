// What the two softmaxes share. A test's name gives its shape as rows x cols.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <gpulab/harness.hpp>
#include <gpulab/harness/exp.hpp>
#include <vector>

#include "rows.hpp"

using Softmax = void (*)(const float* scores, float* weights, int rows, int cols);

inline constexpr float masked = -INFINITY;

inline void add_expected_row(const float* row, std::size_t cols,
                             std::vector<harness::Expected>& expected) {
  const double maximum = *std::max_element(row, row + cols);
  std::vector<harness::Expected> terms(cols, {0, 0});
  double sum = 0;
  double sum_error = 0;
  for (std::size_t c = 0; c < cols; ++c) {
    if (row[c] == masked) continue;
    const double x = row[c] - maximum;
    terms[c] = {std::exp(x), harness::exp_error(x, harness::rounding_error(1, -x))};
    sum += terms[c].value;
    sum_error += terms[c].tolerance;
  }
  // Eight more roundings are for the division, or for a logarithm in its place.
  sum_error += harness::rounding_error(online_roundings(cols) + 8, sum);
  for (std::size_t c = 0; c < cols; ++c) {
    if (row[c] == masked) {
      expected.push_back({0, 0});
      continue;
    }
    const double weight = terms[c].value / sum;
    expected.push_back({weight, (terms[c].tolerance + weight * sum_error) / sum + FLT_MIN});
  }
}

inline void check_softmax(Softmax softmax, std::size_t rows, std::size_t cols,
                          const std::vector<float>& values) {
  const harness::Input scores("scores", values, {.columns = cols, .like_result = true});
  const harness::Output<float> weights("weights", values.size(),
                                       {.columns = cols, .partly_written = true});
  harness::show("rows", rows);
  harness::show("cols", cols);

  harness::run([&] { softmax(scores.data(), weights.data(), rows, cols); });

  std::vector<harness::Expected> expected;
  for (std::size_t first = 0; first < values.size(); first += cols) {
    add_expected_row(&values[first], cols, expected);
  }
  harness::expect_close(weights, expected);
}

inline void check_row(Softmax softmax, const std::vector<float>& row) {
  check_softmax(softmax, 1, row.size(), row);
}

/// Each row has a level of its own. Its last score is raised, so that losing it shows at any
/// length.
inline std::vector<float> random_scores(std::size_t rows, std::size_t cols) {
  auto values = harness::random_floats(rows * cols, -3, 3);
  for (std::size_t first = 0; first < values.size(); first += cols) {
    const int level = harness::random_int(-40, 40);
    for (std::size_t c = 0; c < cols; ++c) values[first + c] += level;
    values[first + cols - 1] = level + std::log(cols);
  }
  return values;
}

inline void check_softmax(Softmax softmax, std::size_t rows, std::size_t cols) {
  check_softmax(softmax, rows, cols, random_scores(rows, cols));
}

inline void check_empty(Softmax softmax) {
  check_softmax(softmax, 0, 3);
  check_softmax(softmax, 3, 0);
}

inline void check_huge_scores(Softmax softmax) {
  check_row(softmax, {1000, 1001, 1002});
  check_row(softmax, {-1000, -1001, -1002});
  check_softmax(softmax, 2, 2, {500, 501, -500, -501});
  check_row(softmax, {10'000'000, 10'000'001, 9'999'999});
}

inline void check_extreme_scores(Softmax softmax) {
  check_row(softmax, {FLT_MAX, -FLT_MAX, FLT_MAX});
  check_row(softmax, {-FLT_MAX, -FLT_MAX, -FLT_MAX});
  check_row(softmax, {-FLT_MAX, masked, -FLT_MAX});
}

inline void check_masks(Softmax softmax) {
  check_row(softmax, {1, masked, 2});
  check_row(softmax, {masked, masked, -3, -2});
}

inline void check_masked_row(Softmax softmax) {
  check_softmax(softmax, 3, 2, {1, 2, masked, masked, masked, 5});
}

inline void check_widths(Softmax softmax) {
  for (const int cols : {31, 32, 33, 100, 255, 257, 516, 1023, 1025, 4099, 8196}) {
    check_softmax(softmax, 3, cols);
  }
}

/// The rows are masked: at the start, in the middle, at the end, at random, and wholly.
inline void check_long_masks(Softmax softmax, std::size_t cols) {
  auto values = random_scores(5, cols);
  for (std::size_t c = 0; c < cols; ++c) {
    const bool hidden[] = {(c < cols - 40), (c > 2 && c < cols - 3), (c > 40),
                           harness::random_int(0, 1) == 0, true};
    for (std::size_t row = 0; row < 5; ++row) {
      if (hidden[row]) values[row * cols + c] = masked;
    }
  }
  check_softmax(softmax, 5, cols, values);
}

/// One row rises all the way, and one falls.
inline void check_slopes(Softmax softmax, std::size_t cols) {
  std::vector<float> values(2 * cols);
  for (std::size_t c = 0; c < cols; ++c) {
    values[c] = 0.25f * c;
    values[cols + c] = -0.25f * c;
  }
  check_softmax(softmax, 2, cols, values);
}

/// In column row * step, one score is so high that it overflows unless it is found as the maximum.
inline void check_peaks(Softmax softmax, std::size_t cols, std::size_t step) {
  const std::size_t rows = (cols + step - 1) / step;
  auto values = random_scores(rows, cols);
  for (std::size_t row = 0; row < rows; ++row) values[row * cols + row * step] = 300;
  check_softmax(softmax, rows, cols, values);
}

/// Each row has one score that is not masked, so every weight is exact.
inline void check_many_rows(Softmax softmax) {
  harness::try_ends_first();
  const auto is_open = [](int i) { return i % 3 == i / 3 % 3; };
  const harness::LargeArray<float> scores(
      "scores", many_rows * 3, [&](int i) { return is_open(i) ? 0 : masked; }, {.columns = 3});
  const harness::LargeArray<float> weights("weights", many_rows * 3, {.columns = 3});
  harness::run([&] { softmax(scores.data(), weights.data(), many_rows, 3); });
  weights.expect_equal(is_open);
}
