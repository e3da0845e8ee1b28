// The matrices of the large cases. Formulas give their elements, and every sum is exact.
#pragma once

#include <algorithm>
#include <gpulab/harness.hpp>

#include "sparse.hpp"

inline constexpr auto large_value = [](int entry) { return entry % 3 + 1; };
inline constexpr auto large_x = [](int column) { return column % 5 + 1; };

/// Only row 0 and every 4,096th after it have an entry. Give it a last row that is one of those.
struct Tall {
  int rows;
  int cols = 70'001;

  int offset(int row) const { return (row + 4095) / 4096; }
  static int column(int entry) { return 70'000 - entry; }
};

/// 16,793,601 entries. Nearly all rows are full, and the last four have one entry each.
struct Wide {
  int rows = 244;
  int cols = 70'001;

  int offset(int row) const { return std::min(row * cols, harness::large_size - (rows - row)); }
  static int column(int entry) { return entry % 70'001; }
};

/// A matrix of one of those shapes on the device, with the two vectors.
template <typename Shape>
struct LargeProblem {
  explicit LargeProblem(Shape given) : shape(given) {}

  void expect_product() const {
    y.expect_equal([this](int row) {
      int sum = 0;
      for (int entry = shape.offset(row); entry < shape.offset(row + 1); ++entry) {
        sum += large_value(entry) * large_x(Shape::column(entry));
      }
      return sum;
    });
  }

  Shape shape;
  int entries = shape.offset(shape.rows);
  harness::LargeArray<int> row_offsets{"row_offsets", shape.rows + 1,
                                       [this](int row) { return shape.offset(row); }};
  harness::LargeArray<int> columns{"columns", entries,
                                   [](int entry) { return Shape::column(entry); }};
  harness::LargeArray<float> values{"values", entries, large_value};
  harness::LargeArray<float> x{"x", shape.cols, large_x};
  harness::LargeArray<float> y{"y", shape.rows};
  Csr a = {shape.rows, shape.cols, entries, row_offsets.data(), columns.data(), values.data()};
};

template <typename Shape>
void check_large_spmv(void (*spmv)(Csr a, const float* x, float* y), Shape shape) {
  const LargeProblem problem(shape);
  harness::run([&] { spmv(problem.a, problem.x.data(), problem.y.data()); });
  problem.expect_product();
}
