#include <climits>
#include <gpulab/harness.hpp>
#include <string>
#include <vector>

#include "scan_histogram.hpp"

static void check(const std::vector<int>& inputs, int threshold) {
  const int n = static_cast<int>(inputs.size());
  const harness::Input values("values", inputs);
  // Right code may write none of it, and the harness reads all of it back.
  const harness::InOut kept("kept", std::vector<int>(n, -999'999),
                            {.partly_read = true, .partly_written = true});
  const harness::Output<int> count("count", 1, {.partly_written = true});
  harness::show("threshold", threshold);

  harness::run([&] { compact(values.data(), n, threshold, kept.data(), count.data()); });

  std::vector<int> expected;
  for (const int value : inputs) {
    if (value > threshold) expected.push_back(value);
  }
  harness::expect_equal(count, {static_cast<int>(expected.size())});
  harness::expect_equal(kept, expected);
}

static void check(int n, int threshold) { check(harness::random_ints(n, -999, 999), threshold); }

TEST_CASE("counts 0 of no values") { check(0, 0); }
TEST_CASE("keeps 1 of 1 value") { check(1, -1000); }
TEST_CASE("keeps the 3 of 7 values that are above 4") { check({9, 4, 1, 5, -8, 4, 7}, 4); }

TEST_CASE("takes extreme values and thresholds") {
  for (const int threshold : {INT_MIN, -1, INT_MAX - 1, INT_MAX}) {
    check({INT_MIN, INT_MAX, 0, -1, INT_MIN + 1, INT_MAX - 1, INT_MIN}, threshold);
  }
}

TEST_CASE("keeps none of 33 values") { check(33, INT_MAX); }
TEST_CASE("keeps all of 257 values") { check(257, INT_MIN); }
TEST_CASE("keeps about half of 1,025 values") { check(1025, 0); }

TEST_CASE("keeps most of 4,096 values, and then some of 7 others") {
  check(4096, -900);
  check(7, 0);
}

TEST_CASE("keeps a few of 10,007 values") { check(10'007, 996); }

TEST_CASE("keeps about half of 270,001 values") {
  harness::measure("large", 270'001);
  check(270'001, 0);
}

// More than 1,024 tiles of 1,024, so that the tiles' counts do not fit one block.
TEST_CASE("keeps about half of 1,050,011 values") { check(1'050'011, 0); }

TEST_CASE("keeps the first and the last 1,000 of 16,793,601 values (large)") {
  harness::try_ends_first();
  constexpr int n = harness::large_size;
  const auto value = [](int i) { return i < 1000 || i >= n - 1000 ? i + 1 : 0; };
  const harness::LargeArray<int> values("values", n, value);
  const harness::LargeArray<int> kept("kept", n);
  const harness::Output<int> count("count", 1);
  harness::run([&] { compact(values.data(), n, 0, kept.data(), count.data()); });
  harness::expect_equal(count, {2000});
  const std::vector<int> start = kept.start(2000);
  for (int i = 0; i < 2000; ++i) {
    const int expected = value(i < 1000 ? i : n - 2000 + i);
    harness::expect(start[i] == expected, "`kept[" + std::to_string(i) + "]` is " +
                                              std::to_string(start[i]) + "; expected " +
                                              std::to_string(expected));
  }
}
