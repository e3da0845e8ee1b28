#include <algorithm>

#include "trials.hpp"

namespace {

void expect_field(const char* name, std::int64_t actual, std::int64_t expected,
                  const Scores& scores) {
  std::string complaint = std::string("`") + name + "` is " + std::to_string(actual) +
                          "; expected " + std::to_string(expected);
  if (scores.empty()) {
    complaint += " for n = 0";
  } else if (scores.size() <= 8) {
    complaint += " for the scores";
    for (const std::int64_t score : scores) complaint += " " + std::to_string(score);
  }
  harness::expect(actual == expected, complaint);
}

void check(const Scores& values, int threads) {
  const Trials trials(values, threads);
  const harness::Output<std::int64_t> scores("scores", values.size());
  Summary summary = {};
  trials.expect_each_once(
      [&] { summary = summarize(Trials::run, static_cast<int>(values.size()), scores.data()); });

  harness::expect_close(scores, exactly(values));
  Summary expected = {0, INT64_MAX, INT64_MIN};
  for (const std::int64_t score : values) {
    expected = {expected.total + score, std::min(expected.lowest, score),
                std::max(expected.highest, score)};
  }
  expect_field("total", summary.total, expected.total, values);
  expect_field("lowest", summary.lowest, expected.lowest, values);
  expect_field("highest", summary.highest, expected.highest, values);
}

}  // namespace

// In the first two, every trial sets a record, so that every thread writes.
TEST_CASE("summarizes 7 rising scores, all above zero") { check({2, 3, 5, 8, 13, 21, 34}, 4); }
TEST_CASE("summarizes 7 falling scores, all below zero") {
  check({-1, -4, -9, -16, -25, -36, -49}, 4);
}
TEST_CASE("summarizes 0, 1 and 3 trials on 4 threads, and 5 on one") {
  for (const int n : {0, 1, 3}) check(random_scores(n, -99, 99), 4);
  check(random_scores(5, -99, 99), 1);
}
TEST_CASE("summarizes 61 scores that need all 64 bits") {
  Scores scores = random_scores(61, 1, 999'999);
  for (std::int64_t& score : scores) score = (score << 36) + 1;
  check(scores, 3);
  for (std::int64_t& score : scores) score = -score;
  check(scores, 3);
}
TEST_CASE("summarizes 2,003 trials on 2 threads") {
  harness::measure("2 threads", 2003);
  check(random_scores(2003, -999'999, 999'999), 2);
}
TEST_CASE("summarizes 2,003 trials on 7 threads") {
  harness::measure("7 threads", 2003);
  check(random_scores(2003, -999'999, 999'999), 7);
}
