#include "check_sum.hpp"
#include "reductions.hpp"

TEST_CASE("gives 0 for no values") { check_sum(sum_fast, 0); }
TEST_CASE("sums 1 value") { check_sum(sum_fast, 1); }
TEST_CASE("sums 4 values") { check_sum(sum_fast, 4); }
TEST_CASE("sums 7 values") { check_sum(sum_fast, 7); }
TEST_CASE("sums the largest floats") { check_sum_of_extremes(sum_fast); }
TEST_CASE("sums 509 fractions") { check_sum_of_fractions(sum_fast, 509); }
TEST_CASE("sums 1,026 values") { check_sum(sum_fast, 1026); }
TEST_CASE("sums 4,096 values") { check_sum(sum_fast, 4096); }

TEST_CASE("sums 20,011 values, and then 7 others") {
  check_sum(sum_fast, 20'011);
  check_sum(sum_fast, 7);
}

TEST_CASE("sums 1,500,007 values") {
  harness::measure("large", 1'500'007);
  check_sum(sum_fast, 1'500'007);
}

TEST_CASE("sums 16,793,601 values (large)") { check_large_sum(sum_fast); }
