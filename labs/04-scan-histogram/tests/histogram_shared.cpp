#include "check_histogram.hpp"

static void check(const Bytes& bytes) { check_histogram(histogram_shared, bytes); }

TEST_CASE("gives zeros for no bytes") { check({}); }
TEST_CASE("counts 1 byte") { check({3}); }
TEST_CASE("counts 7 bytes, with 0 and 255 among them") { check({2, 0, 255, 2, 128, 0, 2}); }
TEST_CASE("counts 255 bytes") { check(uniform_bytes(255)); }
TEST_CASE("counts 1,025 skewed bytes") { check(skewed_bytes(1025)); }

TEST_CASE("counts 4,096 bytes, and then 33 others") {
  check(uniform_bytes(4096));
  check(uniform_bytes(33));
}

TEST_CASE("counts 70,001 equal bytes") { check(Bytes(70'001, 200)); }

TEST_CASE("counts 600,011 uniform bytes") {
  harness::measure("large", 600'011);
  check(uniform_bytes(600'011));
}

TEST_CASE("counts 16,793,601 equal bytes (large)") {
  check_large_histogram(histogram_shared, harness::large_size);
}
