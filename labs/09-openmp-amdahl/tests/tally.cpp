#include "trials.hpp"

static void expect_counts(const harness::Output<int>& counts, const std::vector<int>& expected) {
  // The harness would name a lone element as if it were no array.
  if (expected.size() == 1) return expect_element("counts", 0, counts.values()[0], expected[0]);
  harness::expect_equal(counts, expected);
}

static void check(int n, int bins, int threads) {
  Scores scores = random_scores(n, 0, bins - 1);
  if (n > 1) {
    scores.front() = 0;
    scores.back() = bins - 1;
  }
  const Trials trials(scores, threads);
  const harness::Output<int> counts("counts", bins);
  trials.expect_each_once([&] { tally(Trials::run, n, bins, counts.data()); });

  std::vector<int> expected(bins);
  for (const std::int64_t score : scores) ++expected[score];
  expect_counts(counts, expected);
}

TEST_CASE("tallies 23 trials in 3 bins") { check(23, 3, 4); }
TEST_CASE("tallies 0, 1 and 3 trials on 4 threads, and 5 on one") {
  for (const int n : {0, 1, 3}) check(n, 2, 4);
  check(5, 2, 1);
}
TEST_CASE("tallies 211 trials in 1, 17 and 1,000 bins") {
  for (const int bins : {1, 17, 1000}) check(211, bins, 3);
}
TEST_CASE("tallies 131 trials in 1,000 bins on 128 threads") { check(131, 1000, most_threads); }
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
TEST_CASE("starts 30 million trials on 128 threads (large)") {
  const Scores scores = {1};
  Trials trials(most_trials, scores, most_threads, Cost::equal);
  const harness::Output<int> counts("counts", 3);
  trials.expect_good_start([&] { tally(Trials::run, most_trials, 3, counts.data()); });
}
TEST_CASE("tallies 16,793,601 equal scores on one thread (large)") {
  constexpr int n = harness::large_size;
  const Scores scores = {1};
  const Trials trials(n, scores, 1, Cost::nothing);
  const harness::Output<int> counts("counts", 3);
  trials.expect_each_once([&] { tally(Trials::run, n, 3, counts.data()); });
  expect_counts(counts, {0, n, 0});
}
