#include "check_transpose.hpp"
#include "memory_access.hpp"

static void check(int rows, int cols) { check_transpose(transpose_naive, rows, cols); }

TEST_CASE("does nothing with 0 x 3 and 3 x 0") {
  check(0, 3);
  check(3, 0);
}

TEST_CASE("transposes 1 x 1") { check(1, 1); }
TEST_CASE("transposes 3 x 5") { check(3, 5); }
TEST_CASE("moves zero, the largest floats and infinities") {
  check_extreme_values(transpose_naive);
}
TEST_CASE("transposes 32 x 32") { check(32, 32); }
TEST_CASE("transposes 33 x 31") { check(33, 31); }
TEST_CASE("transposes 63 x 129") { check(63, 129); }
TEST_CASE("transposes 193 x 65") { check(193, 65); }

TEST_CASE("transposes 1 x 4,099 and 4,099 x 2") {
  check(1, 4099);
  check(4099, 2);
}

TEST_CASE("transposes 256 x 384") {
  harness::measure("large", 256 * 384);
  check(256, 384);
}

TEST_CASE("transposes 32,768 x 3 and 3 x 32,768 (large)") { check_longest_sides(transpose_naive); }
TEST_CASE("transposes 17,407 x 1,023 (large)") { check_most_elements(transpose_naive); }
