#include "check_sum.hpp"
#include "reductions.hpp"

TEST_CASE("gives 0 for no values") { check_sum(sum_shuffle, 0); }
TEST_CASE("sums 1 value") { check_sum(sum_shuffle, 1); }
TEST_CASE("sums 5 values") { check_sum(sum_shuffle, 5); }
TEST_CASE("sums 33 values") { check_sum(sum_shuffle, 33); }
TEST_CASE("sums 255 values") { check_sum(sum_shuffle, 255); }
TEST_CASE("sums 257 values") { check_sum(sum_shuffle, 257); }
TEST_CASE("sums the largest floats") { check_sum_of_extremes(sum_shuffle); }
TEST_CASE("sums 509 fractions") { check_sum_of_fractions(sum_shuffle, 509); }

TEST_CASE("sums 1,024 values") {
  harness::measure("small", 1024);
  check_sum(sum_shuffle, 1024);
}

TEST_CASE("sums 1,025 values, and then 7 others") {
  check_sum(sum_shuffle, 1025);
  check_sum(sum_shuffle, 7);
}

TEST_CASE("sums 70,001 values") {
  harness::measure("large", 70'001);
  check_sum(sum_shuffle, 70'001);
}

// More blocks than any one block has threads, so a last pass cannot take one partial sum each.
TEST_CASE("sums 1,050,011 values") { check_sum(sum_shuffle, 1'050'011); }

TEST_CASE("sums 16,793,601 values (large)") { check_large_sum(sum_shuffle); }
