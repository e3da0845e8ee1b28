#include "test_pictures.hpp"

static void check(const Picture& first, const Picture& second) {
  // Alpha need not be read.
  const harness::Input a("a", first, {.partly_read = true});
  const harness::Input b("b", second, {.partly_read = true});
  std::uint64_t result = 0;

  harness::run([&] { result = squared_error(AsPixels(a), AsPixels(b), queue()); });

  std::uint64_t expected = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    for (int c = 0; c < 3; ++c) {
      const int gap = channel(first[i], c) - channel(second[i], c);
      expected += gap * gap;
    }
  }
  std::string complaint =
      "the result is " + std::to_string(result) + "; expected " + std::to_string(expected);
  if (first.size() == 1) complaint += " for " + text(first[0]) + " and " + text(second[0]);
  if (std::uint32_t(result) == std::uint32_t(expected)) complaint += ", which needs over 32 bits";
  harness::expect(result == expected, complaint);
}

TEST_CASE("gives 0 for no pixels" * doctest::test_suite("sim")) { check({}, {}); }

TEST_CASE("compares 1 and 5 pixels" * doctest::test_suite("sim")) {
  check({{10, 20, 30, 255}}, {{9, 18, 27, 255}});
  check({{0, 255, 0, 255}}, {{255, 0, 200, 255}});
  check({{1, 2, 3, 40}}, {{1, 2, 3, 50}});
  check({{1, 2, 3, 0}}, {{4, 6, 8, 0}});
  check(random_picture(5), random_picture(5));
}

TEST_CASE("compares 4,099 pixels" * doctest::test_suite("sim")) {
  harness::measure("large", 4'099);
  const Picture first = random_picture(4'099);
  check(first, random_picture(4'099));
}

TEST_CASE("works again on another queue" * doctest::test_suite("sim")) {
  harness::opencl::on_two_queues([] { check({{10, 20, 30, 255}}, {{9, 18, 27, 255}}); });
}

TEST_CASE("compares 300,007 dark and bright pixels" * doctest::test_suite("cpu gpu")) {
  const Picture first = random_picture(300'007, 0, 60);
  check(first, random_picture(300'007, 200, 255));
}

// Even a small part of this sum needs over 32 bits.
TEST_CASE("compares 16,777,216 black and white pixels" * doctest::test_suite("cpu gpu")) {
  check(Picture(1 << 24, {0, 0, 0, 255}), Picture(1 << 24, {255, 255, 255, 255}));
}
