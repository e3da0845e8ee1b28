#include <algorithm>
#include <cfloat>
#include <climits>
#include <gpulab/harness.hpp>
#include <map>

#include "libraries.hpp"

static void check(const std::vector<int>& key_values) {
  const int n = static_cast<int>(key_values.size());
  // Quarters add exactly in any order, and still show a sum that is kept in an int.
  std::vector<float> quarters = harness::random_whole_floats(n, -9, 40);
  for (float& value : quarters) value /= 4;
  const harness::Input keys("keys", key_values);
  const harness::Input values("values", quarters);
  const harness::Output<int> group_keys("group_keys", n, {.partly_written = true});
  const harness::Output<float> means("means", n, {.partly_written = true});

  int count = -1;
  harness::run(
      [&] { count = group_means(keys.data(), values.data(), n, group_keys.data(), means.data()); });

  struct Group {
    double sum = 0;
    int size = 0;
  };
  std::map<int, Group> groups;
  for (int i = 0; i < n; ++i) {
    groups[key_values[i]].sum += quarters[i];
    ++groups[key_values[i]].size;
  }
  std::vector<int> expected_keys;
  std::vector<harness::Expected> expected_means;
  for (const auto& [key, group] : groups) {
    expected_keys.push_back(key);
    // A running mean may round once for each value, and none is above 10.
    expected_means.push_back({group.sum / group.size, harness::rounding_error(group.size + 2, 10)});
  }
  harness::expect(count == static_cast<int>(groups.size()),
                  "it returns " + std::to_string(count) + ", but there are " +
                      std::to_string(groups.size()) + " distinct keys");
  harness::expect_equal(group_keys, expected_keys);
  harness::expect_close(means, expected_means);
}

/// `n` draws from `distinct` keys that lie all over the range of int.
static std::vector<int> scattered_keys(int n, int distinct) {
  const std::vector<int> pool = harness::random_ints(distinct, -1'000'000'000, 1'000'000'000);
  std::vector<int> keys = harness::random_ints(n, 0, distinct - 1);
  for (int& key : keys) key = pool[key];
  return keys;
}

TEST_CASE("finds no groups in no records") { check({}); }
TEST_CASE("finds 1 group in 1 record") { check({4}); }
TEST_CASE("averages 5 records that are in order") { check({1, 1, 2, 5, 5}); }
TEST_CASE("averages 7 records that are mixed") { check({3, 1, 3, 2, 1, 3, 2}); }
TEST_CASE("takes negative and extreme keys") {
  check({INT_MAX, 0, -1, INT_MIN, INT_MAX - 1, -1, INT_MAX, INT_MIN});
}

TEST_CASE("takes zero and the largest floats as values") {
  const harness::Input<int> keys("keys", {3, 1, 2});
  const harness::Input<float> values("values", {FLT_MAX, -FLT_MAX, 0});
  const harness::Output<int> group_keys("group_keys", 3);
  const harness::Output<float> means("means", 3);
  harness::run(
      [&] { group_means(keys.data(), values.data(), 3, group_keys.data(), means.data()); });
  harness::expect_equal(means, {-FLT_MAX, 0, FLT_MAX});
}

TEST_CASE("averages 257 records with one key") { check(std::vector<int>(257, 9)); }

TEST_CASE("keeps apart 1,025 records with descending keys") {
  std::vector<int> keys;
  for (int i = 0; i < 1025; ++i) keys.push_back(500 - i);
  check(keys);
}

TEST_CASE("averages 10,007 records in about 500 groups, and then 9 others") {
  harness::measure("large", 10'007);
  check(scattered_keys(10'007, 500));
  check(scattered_keys(9, 3));
}

TEST_CASE("averages 70,001 records, 66,000 of them with one key (large)") {
  std::vector<int> keys = scattered_keys(70'001, 50);
  std::fill_n(keys.begin() + 2000, 66'000, 7);
  check(keys);
}
