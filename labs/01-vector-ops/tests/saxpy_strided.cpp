#include "values.hpp"
#include "vector_ops.hpp"

static void check(int n, int blocks, int threads) {
  check_saxpy(n, 0, 0, [&](float a, const float* x, float* y) {
    saxpy_strided(a, x, y, n, blocks, threads);
  });
}

TEST_CASE("does nothing with empty arrays") { check(0, 1, 32); }
TEST_CASE("updates 1 element with 1 thread") { check(1, 1, 1); }
TEST_CASE("updates 3 elements with 2 blocks of 4 threads") { check(3, 2, 4); }
TEST_CASE("updates 5 elements with 1 block of 2 threads") { check(5, 1, 2); }
TEST_CASE("updates 8 elements with 3 blocks of 2 threads") { check(8, 3, 2); }

TEST_CASE("takes zero, the largest floats and infinities") {
  check_extreme_saxpy([](auto... arguments) { saxpy_strided(arguments..., 1, 2); });
}

TEST_CASE("updates 257 elements with 1 thread") { check(257, 1, 1); }
TEST_CASE("updates 1,024 elements with 4 blocks of 128 threads") { check(1024, 4, 128); }
TEST_CASE("updates 4,099 elements with 7 blocks of 33 threads") { check(4099, 7, 33); }
TEST_CASE("updates 4,099 elements with 5 blocks of 1,024 threads") { check(4099, 5, 1024); }

TEST_CASE("updates 100,003 elements with 16 blocks of 128 threads") {
  harness::measure("large", 100'003);
  check(100'003, 16, 128);
}

TEST_CASE("updates 16,793,601 elements with 65,600 blocks of 256 threads (large)") {
  check_large_saxpy(harness::large_size,
                    [](auto... arguments) { saxpy_strided(arguments..., 65'600, 256); });
}
