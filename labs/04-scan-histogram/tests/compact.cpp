#include <string>

#include "check_compact.hpp"
#include "scan_histogram.hpp"

TEST_CASE("counts 0 of no values") { check_compact(compact, 0, 0); }
TEST_CASE("keeps 1 of 1 value") { check_compact(compact, 1, -1000); }
TEST_CASE("keeps the 3 of 7 values that are above 4") {
  check_compact(compact, {9, 4, 1, 5, -8, 4, 7}, 4);
}

TEST_CASE("takes extreme values and thresholds") { check_extreme_values(compact); }

TEST_CASE("keeps none of 33 values") { check_compact(compact, 33, INT_MAX); }
TEST_CASE("keeps all of 257 values") { check_compact(compact, 257, INT_MIN); }
TEST_CASE("keeps about half of 1,025 values") { check_compact(compact, 1025, 0); }

TEST_CASE("keeps most of 4,096 values, and then some of 7 others") {
  check_compact(compact, 4096, -900);
  check_compact(compact, 7, 0);
}

TEST_CASE("keeps a few of 10,007 values") { check_compact(compact, 10'007, 996); }

TEST_CASE("keeps about half of 270,001 values") {
  harness::measure("large", 270'001);
  check_compact(compact, 270'001, 0);
}

// More than 1,024 tiles of 1,024, so that the tiles' counts do not fit one block.
TEST_CASE("keeps about half of 1,050,011 values") { check_compact(compact, 1'050'011, 0); }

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
