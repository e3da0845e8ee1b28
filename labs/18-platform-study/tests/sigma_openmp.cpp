#include <gpulab/harness/openmp.hpp>

#include "pictures.hpp"

static void check(const Problem& problem, int threads) {
  harness::openmp::offer_threads(threads);
  harness::openmp::charge_for_loads();
  const harness::Input in("in", problem.pixels, problem.layout());
  const harness::Output<std::uint8_t> out("out", problem.pixels.size(), problem.layout());
  harness::run([&] {
    const bool is_empty = problem.pixels.empty();
    sigma_openmp(is_empty ? nullptr : in.data(), is_empty ? nullptr : out.data(), problem.width,
                 problem.height, problem.threshold);
  });
  expect_filtered(problem, out.values());
  const int used = harness::openmp::threads_at_work();
  harness::expect(used <= threads, std::to_string(used) + " threads were at work, and OpenMP " +
                                       "offered " + std::to_string(threads));
}

TEST_CASE("filters 0 x 0 to 4 x 3 pixels") {
  for (const Problem& empty : {Problem(0, 0, 9), Problem(5, 0, 9), Problem(0, 5, 9)}) {
    check(empty, 4);
  }
  for (const Problem& problem : tiny_problems()) check(problem, 4);
}

TEST_CASE("is exact at thresholds from 0 to 255") {
  for (const Problem& problem : delicate_problems()) check(problem, 2);
}

TEST_CASE("filters 257 x 3 pixels on one thread, and 3 x 257 on 7") {
  check({257, 3, 30}, 1);
  check({3, 257, 60}, 7);
}

TEST_CASE("filters 3 x 131 pixels on 128 threads") { check({3, 131, 60}, 128); }

TEST_CASE("filters 67 x 97 pixels on 8 threads") {
  harness::measure("large", 67 * 97);
  check({67, 97, 50}, 8);
}

TEST_CASE("filters one row of 4,093 pixels on 8 threads") {
  harness::measure("one row", 4093);
  check({4093, 1, 50}, 8);
}

TEST_CASE("filters 32,768 x 3 and 3 x 32,768 pixels (large)") {
  check({32'768, 3, 50}, 3);
  check({3, 32'768, 50}, 3);
}

TEST_CASE("filters 4,099 x 4,099 pixels on 128 threads (large)" *
          doctest::test_suite("optimised")) {
  check(large_problem(), 128);
}
