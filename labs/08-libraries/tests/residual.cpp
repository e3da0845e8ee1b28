#include <cstdio>

#include "sparse.hpp"

/// All numbers are whole, so r is exact in any order.
static void check(const HostMatrix& matrix, const Vector& x_values, const Vector& b_values) {
  const MatrixInput a(matrix);
  const harness::Input x("x", x_values, {.partly_read = true});
  const harness::Input b("b", b_values);
  const harness::Output<double> r("r", b_values.size());
  const LentHandles handles;

  double returned = -1;
  harness::run([&] { returned = residual(handles.get(), a.view(), x.data(), b.data(), r.data()); });

  const Vector expected = plus(b_values, -1, matrix.times(x_values));
  harness::expect_equal(r, expected);
  char complaint[100];
  std::snprintf(complaint, sizeof complaint, "`r` is right, but its length is %.15g and not %.15g",
                length(expected), returned);
  harness::expect(std::abs(returned - length(expected)) <= 1e-11 * length(expected), complaint);
  handles.expect_unchanged();
}

/// Rows have up to `most` entries, and the first has at least one.
static void check(int rows, int columns, int most) {
  HostMatrix a{.columns = columns};
  for (int row = 0; row < rows; ++row) {
    const int count = harness::random_int(row == 0 ? 1 : 0, most);
    for (int k = 0; k < count; ++k) {
      const int column = harness::random_int(k * columns / count, (k + 1) * columns / count - 1);
      a.add(column, whole_numbers(1)[0]);
    }
    a.end_row();
  }
  const Vector x = whole_numbers(columns);
  check(a, x, whole_numbers(rows));
}

TEST_CASE("gives 0 for a matrix with no rows") { check(0, 0, 0); }
TEST_CASE("takes a 1 by 1 matrix") { check(1, 1, 1); }

TEST_CASE("takes a 3 by 3 matrix with an empty row") {
  check({3, {0, 2, 2, 4}, {0, 2, 0, 1}, {1, 2, 3, 4}}, {1, -2, 3}, {9, 5, 1});
}

TEST_CASE("gives 0 for an exact solution") {
  check({2, {0, 2, 3}, {0, 1, 1}, {2, 1, 3}}, {1, 2}, {4, 6});
}

TEST_CASE("takes values that no float can hold") {
  check({2, {0, 1, 2}, {0, 1}, {0x1p200, 0}}, {3, -0x1p300}, {0, 0x1p202});
}

TEST_CASE("takes a 3 by 7 matrix") { check(3, 7, 3); }
TEST_CASE("takes a 7 by 3 matrix") { check(7, 3, 2); }
TEST_CASE("takes a 33 by 1,025 matrix with long rows") { check(33, 1025, 300); }

TEST_CASE("takes a 10,007 by 5,003 matrix, and then a small one") {
  harness::measure("large", 10'007);
  check(10'007, 5003, 8);
  check(5, 4, 2);
}

TEST_CASE("takes a 70,001 by 70,003 matrix (large)") { check(70'001, 70'003, 3); }
