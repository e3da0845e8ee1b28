#include "check_scan.hpp"
#include "scan_histogram.hpp"

TEST_CASE("does nothing with no values") { check_scan(scan_long, 0); }
TEST_CASE("scans 1 value") { check_scan(scan_long, 1); }
TEST_CASE("scans 6 values") { check_scan(scan_long, 6); }
TEST_CASE("scans 257 values") { check_scan(scan_long, 257); }
TEST_CASE("scans 1,023 values") { check_scan(scan_long, 1023); }
TEST_CASE("scans 1,025 values") { check_scan(scan_long, 1025); }
TEST_CASE("scans 9,001 values that are zero or extreme") {
  check_scan(scan_long, extreme_inputs(9001));
}

TEST_CASE("scans 4,096 values, and then 7 others") {
  check_scan(scan_long, 4096);
  check_scan(scan_long, 7);
}

// More than 1,024 tiles of 1,024, so that the tiles' sums do not fit one block either.
TEST_CASE("scans 1,050,011 values") {
  harness::measure("large", 1'050'011);
  check_scan(scan_long, 1'050'011);
}

TEST_CASE("scans 16,793,601 values (large)") { check_large_scan(scan_long); }
