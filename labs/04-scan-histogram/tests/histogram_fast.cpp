#include "check_histogram.hpp"

static void check(const Bytes& bytes, std::size_t offset = 0) {
  check_histogram(histogram_fast, bytes, offset);
}

TEST_CASE("gives zeros for no bytes") { check({}); }
TEST_CASE("counts 1 byte") { check({3}); }
TEST_CASE("counts 7 bytes, with 0 and 255 among them") { check({2, 0, 255, 2, 128, 0, 2}); }
TEST_CASE("counts 2 bytes that start 1 past a boundary") { check(uniform_bytes(2), 1); }

TEST_CASE("counts 1,025 bytes that start 3, 8 and 14 past a boundary") {
  for (const std::size_t offset : {3, 8, 14}) check(uniform_bytes(1025), offset);
}

TEST_CASE("counts 4,096 bytes, and then 33 others") {
  check(uniform_bytes(4096));
  check(uniform_bytes(33));
}

TEST_CASE("counts 30,011 bytes") { check(uniform_bytes(30'011)); }
TEST_CASE("counts 70,001 equal bytes") { check(Bytes(70'001, 200)); }

TEST_CASE("counts 600,011 skewed bytes") {
  harness::measure("large", 600'011);
  check(skewed_bytes(600'011));
}

// Even if 1,024 threads share them, each counts more than 16 bits can hold.
TEST_CASE("counts 67,108,865 equal bytes (large)") {
  check_large_histogram(histogram_fast, 67'108'865);
}
