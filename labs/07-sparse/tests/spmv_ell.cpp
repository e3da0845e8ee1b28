#include "check_spmv.hpp"
#include "large_matrices.hpp"
#include "product_cases.hpp"

namespace {

/// What csr_to_ell must give. The product is tested on this, so each function is judged alone.
struct Slots {
  Slots(const Problem& problem, int spare) : width(spare) {
    const std::vector<int>& offsets = problem.row_offsets;
    for (int row = 0; row < problem.rows; ++row) {
      const int needed = offsets[row + 1] - offsets[row] + spare;
      if (needed > width) width = needed;
    }
    for (int k = 0; k < width; ++k) {
      for (int row = 0; row < problem.rows; ++row) {
        const int entry = offsets[row] + k;
        columns.push_back(entry < offsets[row + 1] ? problem.columns[entry] : ell_padding);
        values.push_back(entry < offsets[row + 1] ? problem.values[entry] : 0);
      }
    }
  }

  int width;
  std::vector<int> columns;
  std::vector<float> values;
};

void check_conversion(const Problem& problem, const Slots& slots) {
  const CsrInput matrix(problem);
  const harness::Output<int> columns("ell_columns", slots.columns.size(), {.partly_written = true});
  const harness::Output<float> values("ell_values", slots.values.size(), {.partly_written = true});
  harness::show("rows", problem.rows);
  harness::show("width", slots.width);

  harness::run([&] { csr_to_ell(matrix.a, slots.width, columns.data(), values.data()); });

  harness::expect_equal(columns, slots.columns);
  harness::expect_equal(values, slots.values);
}

void check_product(const Problem& problem, const Slots& slots) {
  const harness::Input columns("columns", slots.columns, {.partly_read = true});
  const harness::Input values("values", slots.values, {.partly_read = true});
  const harness::Input x("x", problem.x, {.partly_read = true});
  const harness::Output<float> y("y", problem.rows, {.partly_written = true});
  const Ell a = {problem.rows, problem.cols, slots.width, columns.data(), values.data()};
  harness::show("rows", problem.rows);
  harness::show("width", slots.width);

  harness::run([&] { spmv_ell(a, x.data(), y.data()); });

  harness::expect_close(y, problem.product());
}

void check_both(const Problem& problem, int spare_slots) {
  const Slots slots(problem, spare_slots);
  check_conversion(problem, slots);
  check_product(problem, slots);
}

}  // namespace

static void check(const Problem& problem) { check_both(problem, 0); }

TEST_CASE("multiplies 5 x 1,201 with a row of 1,100 entries and 3 slots to spare") {
  check_both(Problem({2, 1'100, 0, 40, 7}, 1'201), 3);
}

TEST_CASE("converts 5,003 x 5,020") {
  const Lengths lengths = rows_of(5'003, 8, 12);
  harness::measure("conversion", total(lengths));
  const Problem problem(lengths, 5'020, Columns::in_a_band);
  check_conversion(problem, Slots(problem, 0));
}

TEST_CASE("multiplies 10,007 x 10,020") {
  const Lengths lengths = rows_of(10'007, 8, 12);
  harness::measure("product", total(lengths));
  const Problem problem(lengths, 10'020, Columns::in_a_band);
  check_product(problem, Slots(problem, 0));
}

// The tall matrix has at most one entry in a row, so each row has one slot.
constexpr Tall tall = {harness::large_size};
constexpr auto slot_column = [](int row) {
  return row % 4096 == 0 ? Tall::column(row / 4096) : ell_padding;
};
constexpr auto slot_value = [](int row) { return row % 4096 == 0 ? large_value(row / 4096) : 0; };

TEST_CASE("converts 16,793,601 x 70,001 with few entries (large)") {
  harness::try_ends_first();
  const LargeProblem problem(tall);
  const harness::LargeArray<int> columns("ell_columns", tall.rows, [](int) { return 0; });
  const harness::LargeArray<float> values("ell_values", tall.rows);
  harness::run([&] { csr_to_ell(problem.a, 1, columns.data(), values.data()); });
  values.expect_equal(slot_value);
  columns.expect_equal(slot_column);
}

TEST_CASE("multiplies 16,793,601 x 70,001 with few entries (large)") {
  harness::try_ends_first();
  const LargeProblem problem(tall);
  const harness::LargeArray<int> columns("columns", tall.rows, slot_column);
  const harness::LargeArray<float> values("values", tall.rows, slot_value);
  const Ell a = {tall.rows, tall.cols, 1, columns.data(), values.data()};
  harness::run([&] { spmv_ell(a, problem.x.data(), problem.y.data()); });
  problem.expect_product();
}
