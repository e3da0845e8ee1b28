#include <algorithm>

#include "test_pictures.hpp"

using Bytes = std::vector<unsigned char>;

template <typename T>
static std::string listed(const std::vector<T>& values) {
  std::string list;
  for (const T value : values) list += (list.empty() ? "" : ", ") + std::to_string(value);
  return "{" + list + "}";
}

static void check(Bytes values, const std::vector<int>& ranks) {
  const harness::Input greys("greys", values, {.partly_read = ranks.empty()});
  Bytes result;

  harness::run([&] {
    result = quantiles(harness::boost_compute::AsVector<unsigned char>(greys), ranks, queue());
  });

  const std::string among = values.size() <= 8 ? " of " + listed(values) : "";
  std::sort(values.begin(), values.end());
  harness::expect(result.size() == ranks.size(), "the result has " + std::to_string(result.size()) +
                                                     " values for " + std::to_string(ranks.size()) +
                                                     " ranks");
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    harness::expect(result[i] == values[ranks[i]],
                    "`result[" + std::to_string(i) + "]`, for rank " + std::to_string(ranks[i]) +
                        among + ", is " + std::to_string(result[i]) + "; expected " +
                        std::to_string(values[ranks[i]]));
  }
}

/// Mostly dark, so that no rank gives its value away.
static Bytes random_greys(int n) {
  Bytes values(n);
  for (auto& value : values) value = harness::random_int(0, harness::random_int(0, 255));
  return values;
}

TEST_CASE("gives nothing for no ranks" * doctest::test_suite("sim")) {
  check({}, {});
  check({4, 2}, {});
}

TEST_CASE("ranks 1 and 5 pixels" * doctest::test_suite("sim")) {
  check({7}, {0});
  check({90, 255, 0, 90, 130}, {4, 0, 2, 1, 3, 3, 0});
}

TEST_CASE("finds 100 ranks among 1,153 pixels" * doctest::test_suite("sim")) {
  harness::measure("large", 1'153);
  check(random_greys(1'153), harness::random_ints(100, 0, 1'152));
}

TEST_CASE("works again on another queue" * doctest::test_suite("sim")) {
  harness::opencl::on_two_queues([] { check({90, 255, 0}, {2, 0}); });
}

TEST_CASE("finds 256 ranks among 100,003 pixels" * doctest::test_suite("cpu gpu")) {
  std::vector<int> ranks = harness::random_ints(256, 0, 100'002);
  ranks.front() = 100'002;
  ranks.back() = 0;
  check(random_greys(100'003), ranks);
}
