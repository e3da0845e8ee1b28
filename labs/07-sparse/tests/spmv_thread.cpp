#include "check_spmv.hpp"
#include "large_matrices.hpp"
#include "product_cases.hpp"

static void check(const Problem& problem) { check_spmv(spmv_thread, problem); }

TEST_CASE("multiplies 39 x 5,003 with rows of 0 to 4,097 entries") {
  check(Problem(around_powers_of_two(4'096), 5'003));
}

TEST_CASE("multiplies 20,011 x 15,013 with short rows") {
  measure_spmv(spmv_thread, "short rows", rows_of(20'011, 4, 8), 15'013);
}

TEST_CASE("multiplies 16,793,601 x 70,001 with few entries (large)") {
  harness::try_ends_first();
  check_large_spmv(spmv_thread, Tall{harness::large_size});
}

TEST_CASE("multiplies 244 x 70,001 with 16,793,601 entries (large)") {
  check_large_spmv(spmv_thread, Wide{});
}
