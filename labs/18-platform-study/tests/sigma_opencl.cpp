#include "sigma_opencl.hpp"

#include <gpulab/harness/opencl.hpp>

#include "pictures.hpp"

// The simulator sees everything, and gets the small cases. Real devices get the large ones.
static const doctest::test_suite watched("sim");
static const doctest::test_suite on_devices("cpu gpu");

static void check(const Problem& problem) {
  using harness::opencl::buffer;
  const harness::Input in("in", problem.pixels, problem.layout());
  const harness::Output<std::uint8_t> out("out", problem.pixels.size(), problem.layout());
  harness::run([&] {
    sigma_opencl(harness::opencl::queue(), buffer(in), buffer(out), problem.width, problem.height,
                 problem.threshold);
  });
  expect_filtered(problem, out.values());
}

TEST_CASE("filters 0 x 0 to 4 x 3 pixels" * watched) {
  for (const Problem& empty : {Problem(0, 0, 9), Problem(5, 0, 9), Problem(0, 5, 9)}) check(empty);
  for (const Problem& problem : tiny_problems()) check(problem);
}

TEST_CASE("is exact at thresholds from 0 to 255" * watched) {
  for (const Problem& problem : delicate_problems()) check(problem);
}

TEST_CASE("filters 33 x 17 pixels" * watched) { check({33, 17, 30}); }

TEST_CASE("filters 64 x 32 pixels" * watched) {
  harness::measure("large", 64 * 32);
  check({64, 32, 50});
}

TEST_CASE("works again on another queue" * watched) {
  harness::opencl::on_two_queues([] { check({4, 3, 40}); });
}

TEST_CASE("filters 641 x 479, 32,768 x 3 and 1 x 32,768 pixels" * on_devices) {
  check({641, 479, 50});
  check({32'768, 3, 3, 247, 255});
  check({1, 32'768, 255});
}

TEST_CASE("filters 4,099 x 4,099 pixels" * on_devices) { check(large_problem()); }
