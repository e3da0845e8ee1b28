#include <algorithm>
#include "matrices.hpp"
#include "sparse.hpp"

static void check(const Lengths& lengths) {
  const int rows = static_cast<int>(lengths.size());
  std::vector<int> row_of_each;
  std::vector<int> expected = {0};
  for (int row = 0; row < rows; ++row) {
    row_of_each.insert(row_of_each.end(), lengths[row], row);
    expected.push_back(expected.back() + lengths[row]);
  }
  const harness::Input entry_rows("entry_rows", row_of_each, {.partly_read = true});
  const harness::Output<int> row_offsets("row_offsets", rows + 1, {.partly_written = true});

  harness::run([&] { coo_to_csr(entry_rows.data(), expected.back(), rows, row_offsets.data()); });

  harness::expect_equal(row_offsets, expected);
}

static void measure(const char* section, const Lengths& lengths) {
  harness::measure(section, total(lengths));
  check(lengths);
}

/// All rows but the last few are empty, and each of those has `length` entries or what is left.
static void check_large(int rows, int entries, int length) {
  const int first_row = rows - (entries + length - 1) / length;
  const harness::LargeArray<int> entry_rows("entry_rows", entries,
                                            [=](int entry) { return first_row + entry / length; });
  const harness::LargeArray<int> row_offsets("row_offsets", rows + 1);

  harness::run([&] { coo_to_csr(entry_rows.data(), entries, rows, row_offsets.data()); });

  row_offsets.expect_equal(
      [=](int row) { return std::clamp((row - first_row) * length, 0, entries); });
}

TEST_CASE("gives a single 0 for no rows") { check({}); }
TEST_CASE("gives zeros for 3 rows with no entries") { check({0, 0, 0}); }
TEST_CASE("converts 1 row of 1 entry") { check({1}); }
TEST_CASE("converts 4 rows, one of them empty") { check({2, 0, 3, 1}); }
TEST_CASE("converts 9 rows, with empty ones at both ends") { check(empty_at_both_ends(9)); }
TEST_CASE("converts 255 rows") { check(harness::random_ints(255, 0, 4)); }
TEST_CASE("converts 1,024 rows of 1 entry") { check(Lengths(1'024, 1)); }

TEST_CASE("converts 1,025 rows, and then 3 others") {
  check(empty_at_both_ends(1'025));
  check({4, 1, 2});
}

TEST_CASE("converts 2,053 rows of 4 to 12 entries") { measure("even", rows_of(2'053, 4, 12)); }

TEST_CASE("converts 18,003 rows, with 16,000 empty ones in succession and one of 16,000 entries") {
  Lengths lengths = long_gap();
  lengths[18'000] = 16'000;
  measure("uneven", lengths);
}

TEST_CASE("converts 5 rows with 16,793,601 entries (large)") {
  check_large(5, harness::large_size, 5'000'011);
}

// There is one more offset than there are rows.
TEST_CASE("converts 16,793,600 rows with 3 entries (large)") {
  harness::try_ends_first();
  check_large(harness::large_size - 1, 3, 2);
}
