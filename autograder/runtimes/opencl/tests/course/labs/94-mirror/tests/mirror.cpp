#include "mirror.hpp"

#include <gpulab/harness.hpp>
#include <gpulab/harness/opencl.hpp>

static void check() {
  using harness::opencl::buffer;
  const std::vector<float> values = harness::random_whole_floats(64, -9, 9);
  const harness::Input in("in", values);
  const harness::Output<float> out("out", 64);
  harness::run([&] { mirror(harness::opencl::queue(), buffer(in), buffer(out)); });
  std::vector<float> expected(values.rbegin(), values.rend());
  for (float& value : expected) value *= 2;
  harness::expect_equal(out, expected);
}

TEST_CASE("has a mark that is no pass" * doctest::test_suite("watched")) {
  harness::measure("all", 64);
  check();
}
TEST_CASE("has such a mark, and the CPU's" * doctest::test_suite("watched cpu")) { check(); }
TEST_CASE("has no mark") { check(); }
TEST_CASE("is for real devices" * doctest::test_suite("cpu gpu")) { check(); }
