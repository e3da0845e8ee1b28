#include "trials.hpp"

static void check(int n, int threads, std::int64_t least = 0) {
  Scores values = random_scores(n, 1, 99);
  for (std::int64_t& value : values) value += least;
  const Trials trials(values, threads, Cost::growing);
  const harness::Output<std::int64_t> scores("scores", n);
  trials.expect_each_once([&] { uneven(Trials::run, n, scores.data()); });
  expect_scores(scores, values);
}

TEST_CASE("runs 0, 1, 2 and 7 trials on 4 threads, and 5 on one") {
  for (const int n : {0, 1, 2, 7}) check(n, 4);
  check(5, 1);
}
TEST_CASE("runs 63, 64 and 65 trials on 2 threads") {
  for (const int n : {63, 64, 65}) check(n, 2);
}
TEST_CASE("keeps scores that are too large for an int") {
  check(7, 2, 5'000'000'000);
  check(7, 2, INT64_MIN);
}
TEST_CASE("runs 131 trials on 128 threads") { check(131, most_threads); }
TEST_CASE("runs 3,001 trials on 3 threads") {
  harness::measure("3 threads", 3001);
  check(3001, 3);
}
TEST_CASE("runs 4,001 trials on 6 threads") {
  harness::measure("6 threads", 4001);
  check(4001, 6);
}
TEST_CASE("starts 100,000 trials on 128 threads (large)") {
  constexpr int n = 100'000;
  const Scores values = {1};
  Trials trials(n, values, most_threads, Cost::equal);
  const auto scores = zeros<std::int64_t>(n);
  trials.expect_good_start([&] { uneven(Trials::run, n, scores.get()); });
}
TEST_CASE("runs 100,000 trials on 3 threads (large)") {
  constexpr int n = 100'000;
  const Scores values = {7, 3, 5};
  const Trials trials(n, values, 3, Cost::nothing);
  const auto scores = zeros<std::int64_t>(n);
  trials.expect_each_once([&] { uneven(Trials::run, n, scores.get()); });
  expect_scores(scores.get(), n, values);
}
