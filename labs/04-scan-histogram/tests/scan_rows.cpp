#include "check_scan.hpp"
#include "scan_histogram.hpp"

static void check(int rows, int length,
                  std::vector<unsigned> (*inputs)(std::size_t) = scan_inputs) {
  const std::size_t columns = length;
  const auto values = inputs(rows * columns);
  // No result depends on the last value of a row, so right code need not read it.
  const harness::Input in("in", values, {.columns = columns, .partly_read = true});
  const harness::Output<unsigned> out("out", values.size(), {.columns = columns});

  harness::run([&] { scan_rows(in.data(), out.data(), rows, length); });

  harness::expect_equal(out, scan_each_row(values, columns));
}

TEST_CASE("does nothing with no rows, or empty ones") {
  check(0, 3);
  check(3, 0);
}

TEST_CASE("scans a row of 1") { check(1, 1); }
TEST_CASE("scans a row of 6") { check(1, 6); }
TEST_CASE("scans 3 rows of 5") { check(3, 5); }
TEST_CASE("scans a row of 8 values that are zero or extreme") { check(1, 8, extreme_inputs); }
TEST_CASE("scans 2 rows of 33") { check(2, 33); }
TEST_CASE("scans 3 rows of 257") { check(3, 257); }

TEST_CASE("scans a row of 1,024") {
  harness::measure("one row", 1024);
  check(1, 1024);
}

TEST_CASE("scans 131 rows of 31") { check(131, 31); }

TEST_CASE("scans 37 rows of 1,023") {
  harness::measure("large", 37 * 1023);
  check(37, 1023);
}

TEST_CASE("launches a valid grid for 8,388,609 rows of 2 (large)") {
  constexpr int rows = 8'388'609;
  const harness::LargeArray<unsigned> in("in", 2 * rows, [](int i) { return i; });
  const harness::LargeArray<unsigned> out("out", 2 * rows);
  harness::check_launch_shapes([&] { scan_rows(in.data(), out.data(), rows, 2); });
}

TEST_CASE("scans 65,537 rows of 2 (large)") {
  harness::try_ends_first();
  constexpr int rows = 65'537;
  const harness::LargeArray<unsigned> in("in", 2 * rows, [](int i) { return i + 1; });
  const harness::LargeArray<unsigned> out("out", 2 * rows, {.columns = 2});
  harness::run([&] { scan_rows(in.data(), out.data(), rows, 2); });
  out.expect_equal([](int i) { return i % 2 == 0 ? 0 : i; });
}
