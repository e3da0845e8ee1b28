#include "check_compact.hpp"
#include "scan_histogram.hpp"

TEST_CASE("counts 0 of no values") { check_compact(compact_fast, 0, 0); }
TEST_CASE("keeps the 3 of 7 values that are above 4") {
  check_compact(compact_fast, {9, 4, 1, 5, -8, 4, 7}, 4);
}
TEST_CASE("takes extreme values and thresholds") { check_extreme_values(compact_fast); }
TEST_CASE("keeps none of 20,001 values") { check_compact(compact_fast, 20'001, INT_MAX); }

TEST_CASE("keeps all of 32,768 values, and then a few of 32,767 others") {
  check_compact(compact_fast, 32'768, INT_MIN);
  check_compact(compact_fast, 32'767, 996);
}

TEST_CASE("keeps about half of 100,003 values") {
  harness::measure("large", 100'003);
  check_compact(compact_fast, 100'003, 0);
}

TEST_CASE("keeps about half of 1,050,011 values (large)") {
  check_compact(compact_fast, 1'050'011, 0);
}
