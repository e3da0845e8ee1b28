#include "attention.hpp"
#include "check_softmax.hpp"

TEST_CASE("does nothing for 0 rows or 0 columns") { check_empty(softmax_rows); }
TEST_CASE("gives a single score the weight 1") { check_row(softmax_rows, {7}); }
TEST_CASE("weighs 2 x 3 scores") { check_softmax(softmax_rows, 2, 3, {0, 1, 2, 3, 1, 1}); }
TEST_CASE("weighs scores far from 0") { check_huge_scores(softmax_rows); }
TEST_CASE("gives masked scores the weight 0") { check_masks(softmax_rows); }
TEST_CASE("gives zeros for a row that is wholly masked") { check_masked_row(softmax_rows); }
TEST_CASE("weighs FLT_MAX and -FLT_MAX") { check_extreme_scores(softmax_rows); }
TEST_CASE("weighs 301 x 7 scores") { check_softmax(softmax_rows, 301, 7); }
TEST_CASE("weighs rows of 31 to 8,196 scores") { check_widths(softmax_rows); }

TEST_CASE("weighs rows of 301 and 4,500 scores that are mostly masked") {
  check_long_masks(softmax_rows, 301);
  check_long_masks(softmax_rows, 4500);
}

TEST_CASE("weighs rows of 2,053 scores that rise or fall") { check_slopes(softmax_rows, 2053); }

TEST_CASE("finds the maximum anywhere in rows of 67 to 4,100") {
  check_peaks(softmax_rows, 67, 1);
  check_peaks(softmax_rows, 132, 1);
  check_peaks(softmax_rows, 1025, 33);
  check_peaks(softmax_rows, 4100, 257);
}

TEST_CASE("weighs 40 x 2,048 scores") {
  harness::measure("many rows", std::size_t{40} * 2048);
  check_softmax(softmax_rows, 40, 2048);
}

TEST_CASE("weighs rows of 40,001 scores, masked or steep (large)") {
  check_long_masks(softmax_rows, 40'001);
  check_slopes(softmax_rows, 40'001);
}

TEST_CASE("weighs 65,539 x 3 scores (large)") { check_many_rows(softmax_rows); }
TEST_CASE("weighs 1 x 1,048,576 scores (large)") { check_softmax(softmax_rows, 1, 1 << 20); }
