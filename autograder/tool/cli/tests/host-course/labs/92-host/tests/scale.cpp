#include <fstream>
#include <gpulab/harness.hpp>

#include "host.hpp"

TEST_CASE("belongs to no pass of this runtime" * doctest::test_suite("elsewhere")) {
  FAIL("it ran");
}

TEST_CASE("scales by the factor in the lab's file" * doctest::test_suite("host gpu")) {
  int factor = 0;
  std::ifstream("factor.txt") >> factor;
  const harness::Input<int> in("in", {1, 2, 3});
  const harness::Output<int> out("out", 3);
  const volatile auto by_address = scale;  // as a test may, though listing has no task to link
  harness::run([&] { by_address(in.data(), out.data(), 3, factor); });
  harness::expect_equal(out, {3, 6, 9});
}
