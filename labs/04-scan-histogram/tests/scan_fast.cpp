#include "check_scan.hpp"
#include "scan_histogram.hpp"

TEST_CASE("does nothing with no values") { check_scan(scan_fast, 0); }
TEST_CASE("scans 1 value") { check_scan(scan_fast, 1); }
TEST_CASE("scans 6 values") { check_scan(scan_fast, 6); }
TEST_CASE("scans 1,025 values") { check_scan(scan_fast, 1025); }
TEST_CASE("scans 8,193 values from an unaligned input") { check_scan(scan_fast, 8193, 1, 0); }
TEST_CASE("scans 9,001 values into an unaligned output") { check_scan(scan_fast, 9001, 0, 3); }
TEST_CASE("scans 9,001 values that are zero or extreme") {
  check_scan(scan_fast, extreme_inputs(9001));
}

TEST_CASE("scans 16,384 values, and then 16,383 others") {
  check_scan(scan_fast, 16'384);
  check_scan(scan_fast, 16'383);
}

TEST_CASE("scans 300,007 values") {
  harness::measure("large", 300'007);
  check_scan(scan_fast, 300'007);
}

TEST_CASE("scans 16,793,601 values (large)") { check_large_scan(scan_fast); }
