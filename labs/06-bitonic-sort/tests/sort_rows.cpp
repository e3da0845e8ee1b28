#include <algorithm>
#include <cstddef>
#include <gpulab/harness.hpp>
#include <map>
#include <string>

#include "bitonic_sort.hpp"
#include "keys.hpp"

namespace {

Keys sorted_rows(Keys keys, std::size_t length) {
  for (std::size_t start = 0; start < keys.size(); start += length) {
    std::sort(keys.data() + start, keys.data() + start + length);
  }
  return keys;
}

/// All different, and no pattern that could be worked out again from a position or a key.
Keys distinct_values(std::size_t n) {
  Keys values(n);
  unsigned next = 100;
  for (unsigned& value : values) value = next += harness::random_int(1, 9);
  if (n > 100) values[0] = UINT_MAX;
  for (std::size_t i = n; i > 1; --i) std::swap(values[i - 1], values[harness::random_bits() % i]);
  return values;
}

/// Equal keys may come in any order, so each value is followed back to where it came from.
/// Returns what is wrong, if anything.
std::string trace_values(const Keys& old_keys, const Keys& old_values, const Keys& keys,
                         const Keys& values, std::size_t length) {
  for (std::size_t start = 0; start < keys.size(); start += length) {
    std::map<unsigned, unsigned> key_of;
    for (std::size_t i = start; i < start + length; ++i) key_of[old_values[i]] = old_keys[i];
    for (std::size_t i = start; i < start + length; ++i) {
      const auto origin = key_of.find(values[i]);
      if (origin != key_of.end() && origin->second == keys[i]) {
        key_of.erase(origin);
        continue;
      }
      const std::string fact = "`values` has " + std::to_string(values[i]) + " in row " +
                               std::to_string(start / length) + ", column " +
                               std::to_string(i - start) + ", beside the key " +
                               std::to_string(keys[i]);
      if (origin != key_of.end())
        return fact + "; its own key is " + std::to_string(origin->second);
      const bool repeated = std::count(&values[start], &values[i], values[i]) > 0;
      return fact + (repeated ? ", for the second time: another value was lost"
                              : "; that row had no such value");
    }
  }
  return "";
}

void check_keys(const Keys& input, int rows, std::size_t length) {
  const harness::InOut keys("keys", input, {.columns = length, .partly_written = true});
  harness::run([&] { sort_rows(keys.data(), nullptr, rows, static_cast<int>(length)); });
  harness::expect_equal(keys, sorted_rows(input, length));
}

void check_pairs(const Keys& input, int rows, std::size_t length) {
  const Keys labels = distinct_values(input.size());
  const harness::InOut keys("keys", input, {.columns = length, .partly_written = true});
  const harness::InOut values("values", labels,
                              {.columns = length, .partly_read = true, .partly_written = true});

  harness::run([&] { sort_rows(keys.data(), values.data(), rows, static_cast<int>(length)); });

  harness::expect_equal(keys, sorted_rows(input, length));
  const std::string fault = trace_values(input, labels, keys.values(), values.values(), length);
  harness::expect(fault.empty(), fault);
}

}  // namespace

TEST_CASE("does nothing for no rows, or for rows of no keys") {
  check_pairs({}, 0, 8);
  check_pairs({}, 3, 0);
}

TEST_CASE("sorts 3 rows of 1") { check_pairs({8, 2, 5}, 3, 1); }
TEST_CASE("sorts 1 row of 8") { check_pairs({5, 2, 7, 4, 8, 1, 6, 3}, 1, 8); }
TEST_CASE("sorts 2 rows of 5 with no values") { check_keys({5, 2, 9, 4, 1, 3, 8, 0, 7, 6}, 2, 5); }
TEST_CASE("sorts 3 rows of 32 with many duplicates") { check_pairs(keys_up_to(5, 96), 3, 32); }
TEST_CASE("sorts 5 rows of 33, the largest key among them") {
  check_pairs(extreme_keys(165), 5, 33);
}

TEST_CASE("sorts 2 rows of 255, sorted and then reversed") {
  const Keys ascending = sorted(any_keys(510));
  check_pairs(ascending, 2, 255);
  check_pairs(reversed(ascending), 2, 255);
}

TEST_CASE("sorts 37 rows of 3, and then 9 rows of 101 with no values") {
  check_pairs(any_keys(111), 37, 3);
  check_keys(any_keys(909), 9, 101);
}

TEST_CASE("sorts 67 rows of 256") {
  constexpr int count = 67 * 256;
  harness::measure("large", count);
  check_pairs(any_keys(count), 67, 256);
}

TEST_CASE("launches a valid grid for 8,388,609 rows of 2 (large)") {
  constexpr int rows = 8'388'609;
  const harness::LargeArray<unsigned> keys("keys", 2 * rows, [](int i) { return -i; });
  const harness::LargeArray<unsigned> values("values", 2 * rows, [](int i) { return i; });
  harness::check_launch_shapes([&] { sort_rows(keys.data(), nullptr, rows, 2); });
  harness::check_launch_shapes([&] { sort_rows(keys.data(), values.data(), rows, 2); });
}

TEST_CASE("sorts 65,537 rows of 2 (large)") {
  harness::try_ends_first();
  constexpr int rows = 65'537;
  const harness::LargeArray<unsigned> keys("keys", 2 * rows, [](int i) { return i ^ 1; },
                                           {.columns = 2});
  const harness::LargeArray<unsigned> values("values", 2 * rows, [](int i) { return i; },
                                             {.columns = 2});
  harness::run([&] { sort_rows(keys.data(), values.data(), rows, 2); });
  keys.expect_equal([](int i) { return i; });
  values.expect_equal([](int i) { return i ^ 1; });
}
