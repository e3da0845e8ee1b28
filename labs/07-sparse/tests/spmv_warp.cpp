#include "check_spmv.hpp"
#include "large_matrices.hpp"
#include "product_cases.hpp"

static void check(const Problem& problem) { check_spmv(spmv_warp, problem); }

TEST_CASE("multiplies 39 x 5,003 with rows of 0 to 4,097 entries") {
  check(Problem(around_powers_of_two(4'096), 5'003));
}

TEST_CASE("multiplies 1,031 x 1,200 with long rows") {
  measure_spmv(spmv_warp, "long rows", rows_of(1'031, 90, 160), 1'200, Columns::in_a_band);
}

TEST_CASE("launches a valid grid for 8,388,609 rows (large)") {
  const LargeProblem problem(Tall{8'388'609});
  harness::check_launch_shapes([&] { spmv_warp(problem.a, problem.x.data(), problem.y.data()); });
}

TEST_CASE("multiplies 69,633 x 70,001 with few entries (large)") {
  harness::try_ends_first();
  check_large_spmv(spmv_warp, Tall{69'633});
}

TEST_CASE("multiplies 244 x 70,001 with 16,793,601 entries (large)") {
  check_large_spmv(spmv_warp, Wide{});
}
