#include <algorithm>

#include "trials.hpp"

namespace {

/// The input in words, if it is short.
std::string describe(const Scores& scores) {
  if (scores.empty()) return " for n = 0";
  if (scores.size() > 8) return "";
  std::string text = " for the scores";
  for (const std::int64_t score : scores) text += " " + std::to_string(score);
  return text;
}

void expect_summary(const Summary& actual, const Summary& expected, const std::string& input = "") {
  const auto expect_field = [&](const std::string& name, std::int64_t Summary::*field) {
    harness::expect(actual.*field == expected.*field,
                    "`" + name + "` is " + std::to_string(actual.*field) + "; expected " +
                        std::to_string(expected.*field) + input);
  };
  expect_field("total", &Summary::total);
  expect_field("lowest", &Summary::lowest);
  expect_field("highest", &Summary::highest);
}

void check(const Scores& values, int threads) {
  const Trials trials(values, threads);
  const harness::Output<std::int64_t> scores("scores", values.size());
  Summary summary = {};
  trials.expect_each_once(
      [&] { summary = summarize(Trials::run, static_cast<int>(values.size()), scores.data()); });

  expect_scores(scores, values);
  Summary expected = {0, INT64_MAX, INT64_MIN};
  for (const std::int64_t score : values) {
    expected = {expected.total + score, std::min(expected.lowest, score),
                std::max(expected.highest, score)};
  }
  expect_summary(summary, expected, describe(values));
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
TEST_CASE("summarizes the highest and the lowest score that 64 bits hold") {
  check({INT64_MAX, -1}, 2);
  check({1, INT64_MIN}, 2);
  check({INT64_MAX}, 2);
  check({INT64_MIN}, 2);
}
TEST_CASE("summarizes 131 trials on 128 threads") {
  check(random_scores(131, 1, 99), most_threads);
}
TEST_CASE("summarizes 2,003 trials on 2 threads") {
  harness::measure("2 threads", 2003);
  check(random_scores(2003, -999'999, 999'999), 2);
}
TEST_CASE("summarizes 2,003 trials on 7 threads") {
  harness::measure("7 threads", 2003);
  check(random_scores(2003, -999'999, 999'999), 7);
}
TEST_CASE("starts 30 million trials on 128 threads (large)") {
  const Scores values = {1};
  Trials trials(most_trials, values, most_threads, Cost::equal);
  const auto scores = zeros<std::int64_t>(most_trials);
  trials.expect_good_start([&] { summarize(Trials::run, most_trials, scores.get()); });
}
TEST_CASE("summarizes 16,793,601 trials on one thread (large)") {
  constexpr int n = harness::large_size;
  const Scores values = {7, 3, 5};
  const Trials trials(n, values, 1, Cost::nothing);
  const auto scores = zeros<std::int64_t>(n);
  Summary summary = {};
  trials.expect_each_once([&] { summary = summarize(Trials::run, n, scores.get()); });

  expect_scores(scores.get(), n, values);
  static_assert(n % 3 == 0);
  expect_summary(summary, {std::int64_t{5} * n, 3, 7});
}
