#include <gpulab/harness.hpp>
#include <vector>

#include "contracts.hpp"

namespace {

void check(int n) {
  const std::vector<float> values = harness::random_floats(n, -1, 1);
  const harness::Input<float> in("in", values);
  const harness::Output<float> out("out", n);

  harness::run([&] { reverse(in.data(), out.data(), n); });

  harness::expect_equal(out, std::vector<float>(values.rbegin(), values.rend()));
}

}  // namespace

TEST_CASE("reverses no values") { check(0); }
TEST_CASE("reverses 1 value") { check(1); }
TEST_CASE("reverses 5 values") { check(5); }
TEST_CASE("reverses 256 values") { check(256); }
TEST_CASE("reverses 1,025 values") { check(1025); }

TEST_CASE("reverses 10,007 values") {
  harness::measure("large", 10'007);
  check(10'007);
}
