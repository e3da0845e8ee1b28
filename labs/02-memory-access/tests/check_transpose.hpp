// What the four transposes share.
#pragma once

#include <cfloat>
#include <cmath>
#include <cstddef>
#include <gpulab/harness.hpp>
#include <vector>

using Transpose = void (*)(const float* in, float* out, int rows, int cols);

inline void check_transpose(Transpose transpose, std::size_t rows, std::size_t cols,
                            const std::vector<float>& values) {
  const harness::Input in("in", values, {.columns = cols});
  const harness::Output<float> out("out", values.size(), {.columns = rows});

  harness::run(
      [&] { transpose(in.data(), out.data(), static_cast<int>(rows), static_cast<int>(cols)); });

  std::vector<float> expected(values.size());
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t col = 0; col < cols; ++col) {
      expected[col * rows + row] = values[row * cols + col];
    }
  }
  harness::expect_equal(out, expected);
}

inline void check_transpose(Transpose transpose, std::size_t rows, std::size_t cols) {
  // Short numbers read well in a failure. In a large matrix, many different ones hide less.
  const int largest = rows * cols < 100 ? 99 : 99'999;
  check_transpose(transpose, rows, cols, harness::random_whole_floats(rows * cols, 1, largest));
}

inline void check_extreme_values(Transpose transpose) {
  check_transpose(transpose, 2, 3, {0, -1, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY});
}

inline void check_longest_sides(Transpose transpose) {
  check_transpose(transpose, 32'768, 3);
  check_transpose(transpose, 3, 32'768);
}

inline void check_most_elements(Transpose transpose) {
  harness::try_ends_first();
  // Like harness::large_size, the product is one more than a multiple of 1,024, and above 2^24.
  constexpr int rows = 17'407;
  constexpr int cols = 1023;
  const auto value = [](int i) { return i % 1'000'003; };
  const harness::LargeArray<float> in("in", rows * cols, value);
  const harness::LargeArray<float> out("out", rows * cols, {.columns = rows});

  harness::run([&] { transpose(in.data(), out.data(), rows, cols); });

  out.expect_equal([&](int i) { return value(i % rows * cols + i / rows); });
}
