#include "values.hpp"
#include "vector_ops.hpp"

static void check(int n) {
  const auto a_values = test_values(n);
  const auto b_values = test_values(n);
  const harness::Input a("a", a_values);
  const harness::Input b("b", b_values);
  const harness::Output<float> out("out", n);

  harness::run([&] { multiply(a.data(), b.data(), out.data(), n); });

  std::vector<harness::Expected> expected;
  for (int i = 0; i < n; ++i) {
    const double product = double{a_values[i]} * b_values[i];
    expected.push_back({product, harness::rounding_error(1, std::abs(product))});
  }
  harness::expect_close(out, expected);
}

TEST_CASE("does nothing with empty arrays") { check(0); }
TEST_CASE("multiplies 1 pair") { check(1); }
TEST_CASE("multiplies 5 pairs") { check(5); }

TEST_CASE("multiplies zero, the largest floats and infinities") {
  const harness::Input a("a", extreme_values());
  const harness::Input<float> b("b", {FLT_MAX, 0, 1, 2, 2});
  const harness::Output<float> out("out", 5);
  harness::run([&] { multiply(a.data(), b.data(), out.data(), 5); });
  harness::expect_equal(out, {0, 0, -FLT_MAX, INFINITY, -INFINITY});
}

TEST_CASE("multiplies 255 pairs") { check(255); }
TEST_CASE("multiplies 257 pairs") { check(257); }
TEST_CASE("multiplies 1,024 pairs") { check(1024); }
TEST_CASE("multiplies 1,025 pairs") { check(1025); }

TEST_CASE("multiplies 100,003 pairs") {
  harness::measure("large", 100'003);
  check(100'003);
}

TEST_CASE("multiplies 16,793,601 pairs (large)") {
  harness::try_ends_first();
  constexpr int n = harness::large_size;
  const harness::LargeArray<float> a("a", n, first_value);
  const harness::LargeArray<float> b("b", n, second_value);
  const harness::LargeArray<float> out("out", n);
  harness::run([&] { multiply(a.data(), b.data(), out.data(), n); });
  out.expect_equal([](int i) { return first_value(i) * second_value(i); });
}
