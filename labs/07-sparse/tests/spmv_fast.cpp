#include "check_spmv.hpp"
#include "large_matrices.hpp"
#include "product_cases.hpp"

static void check(const Problem& problem) { check_spmv(spmv_fast, problem); }

TEST_CASE("multiplies 39 x 5,003 with rows of 0 to 4,097 entries") {
  check(Problem(around_powers_of_two(4'096), 5'003));
}

// Whether a kernel counts entries alone or the ends of rows too, its shares end where rows do.
TEST_CASE("multiplies 256 x 67 with 32 entries in every row, and then with 31") {
  check(Problem(Lengths(256, 32), 67));
  check(Problem(Lengths(256, 31), 67));
}

TEST_CASE("multiplies 18,003 x 503 with 16,000 empty rows in succession") {
  measure_spmv(spmv_fast, "gap", long_gap(), 503);
}

TEST_CASE("multiplies 20,011 x 70,001 with one row of 64,007 entries") {
  measure_spmv(spmv_fast, "skewed", skewed(), 70'001);
}

TEST_CASE("multiplies 528,385 x 70,001 with few entries (large)") {
  check_large_spmv(spmv_fast, Tall{528'385});
}

TEST_CASE("multiplies 244 x 70,001 with 16,793,601 entries (large)") {
  harness::try_ends_first();
  check_large_spmv(spmv_fast, Wide{});
}
