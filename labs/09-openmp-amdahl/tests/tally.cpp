#include "trials.hpp"

static void check(int n, int bins, int threads) {
  const Scores scores = random_scores(n, 0, bins - 1);
  const Trials trials(scores, threads);
  const harness::Output<int> counts("counts", bins);
  trials.expect_each_once([&] { tally(Trials::run, n, bins, counts.data()); });

  std::vector<int> expected(bins);
  for (const std::int64_t score : scores) ++expected[score];
  harness::expect_equal(counts, expected);
}

TEST_CASE("tallies 23 trials in 3 bins") { check(23, 3, 4); }
TEST_CASE("tallies 0, 1 and 3 trials on 4 threads, and 5 on one") {
  for (const int n : {0, 1, 3}) check(n, 2, 4);
  check(5, 2, 1);
}
TEST_CASE("tallies 211 trials in 1, 17 and 1,000 bins") {
  for (const int bins : {1, 17, 1000}) check(211, bins, 3);
}
TEST_CASE("tallies 2,003 trials in 3 bins on 4 threads") {
  harness::measure("3 bins", 2003);
  check(2003, 3, 4);
}
// Rows of 17 show padding that suits only one number of bins.
TEST_CASE("tallies 4,001 trials in 17 bins on 7 threads") {
  harness::measure("17 bins", 4001);
  check(4001, 17, 7);
}
TEST_CASE("tallies 66,000 trials in 1 bin on one thread") { check(66'000, 1, 1); }
