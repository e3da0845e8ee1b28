#include "values.hpp"
#include "vector_ops.hpp"

static void check(int n, std::size_t x_offset = 0, std::size_t y_offset = 0) {
  harness::show("x's offset", x_offset);
  harness::show("y's offset", y_offset);
  check_saxpy(n, x_offset, y_offset,
              [&](float a, const float* x, float* y) { saxpy_float4(a, x, y, n); });
}

TEST_CASE("does nothing with empty arrays") { check(0); }
TEST_CASE("updates 1 element") { check(1); }
TEST_CASE("updates 4 elements") { check(4); }
TEST_CASE("updates 7 elements") { check(7); }
TEST_CASE("takes zero, the largest floats and infinities") { check_extreme_saxpy(saxpy_float4); }
TEST_CASE("updates 8 elements that start 1 float past a 16-byte boundary") { check(8, 1, 1); }
TEST_CASE("updates 2 elements that start 1 float past a 16-byte boundary") { check(2, 1, 1); }
TEST_CASE("updates 8 elements when only x is aligned") { check(8, 0, 2); }
TEST_CASE("updates 8 elements when only y is aligned") { check(8, 3, 0); }

TEST_CASE("updates up to 8 elements at every pair of offsets") {
  for (int n = 0; n <= 8; ++n) {
    for (int pair = 0; pair < 16; ++pair) check(n, pair / 4, pair % 4);
  }
}

TEST_CASE("updates 1,027 elements") { check(1027); }
TEST_CASE("updates 4,099 elements") { check(4099); }
TEST_CASE("updates 4,101 elements that start 2 floats past a boundary") { check(4101, 2, 2); }

TEST_CASE("updates 50,021 elements whose arrays are out of step") {
  harness::measure("out of step", 50'021);
  check(50'021, 1, 2);
}

TEST_CASE("updates 100,003 aligned elements") {
  harness::measure("aligned", 100'003);
  check(100'003);
}

TEST_CASE("updates 100,003 elements that start 3 floats past a boundary") {
  harness::measure("same offset", 100'003);
  check(100'003, 3, 3);
}

TEST_CASE("updates 16,793,601 aligned elements (large)") {
  check_large_saxpy(harness::large_size, saxpy_float4);
}
