#include "product.hpp"

#include <cmath>
#include <optional>
#include <vector>

#include "large.hpp"

namespace {

using Floats = std::vector<float>;

void expect_products(const harness::Array& out, const Floats& a, const Floats& b) {
  std::vector<harness::Expected> expected;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double product = static_cast<double>(a[i]) * b[i];
    expected.push_back({product, harness::rounding_error(1, std::abs(product))});
  }
  harness::expect_close(out, expected);
}

Multiplier make_multiplier() {
  Multiplier made;
  harness::run([&] { made = set_up(); });
  harness::expect(made.context && made.queue && made.program && made.kernel,
                  "set_up() leaves one of its four objects null");
  return made;
}

void check_arrays(const Multiplier& multiplier, int n) {
  const Floats first = harness::random_whole_floats(n, -9, 9);
  const Floats second = harness::random_floats(n, -2, 2);
  const harness::Input a("a", first, on_host), b("b", second, on_host);
  const harness::Output<float> out("out", n, on_host);
  harness::run([&] { multiply_arrays(multiplier, a.data(), b.data(), out.data(), n); });
  expect_products(out, first, second);
}

void check_buffers(const Multiplier& multiplier, int n) {
  harness::opencl::use_queue(multiplier.queue);
  const Floats first = harness::random_whole_floats(n, -9, 9);
  const Floats second = harness::random_floats(n, -2, 2);
  const harness::Input a("a", first), b("b", second);
  const harness::Output<float> out("out", n);
  harness::run([&] { multiply_buffers(multiplier, buffer(a), buffer(b), buffer(out), n); });
  expect_products(out, first, second);
}

void check_sizes(void (*check)(const Multiplier&, int), std::initializer_list<int> sizes) {
  const Multiplier multiplier = make_multiplier();
  for (const int n : sizes) check(multiplier, n);
  harness::run([&] { tear_down(multiplier); });
}

/// All in one run(), so that the budgets see the whole sequence.
void check_sequence(int n) {
  const Floats first = harness::random_floats(n, -2, 2);
  const Floats second = harness::random_floats(n, -2, 2);
  const harness::Input a("a", first, on_host), b("b", second, on_host);
  const harness::Output<float> out("out", n, on_host);
  harness::run([&] {
    const Multiplier multiplier = set_up();
    multiply_arrays(multiplier, a.data(), b.data(), out.data(), n);
    tear_down(multiplier);
  });
  expect_products(out, first, second);
}

void check_last_product(const Multiplier& multiplier) {
  const LargeBuffer factors(multiplier.queue, 1, 3), out(multiplier.queue, 0, 0);
  harness::run([&] {
    multiply_buffers(multiplier, factors.memory, factors.memory, out.memory, past_float);
  });
  harness::expect(out.last() == 9, "the last of 16,777,217 products is " +
                                       std::to_string(out.last()) + "; expected 9" + about_float);
}

}  // namespace

TEST_CASE("multiplies buffers of 0, 1 and 5 values" * watched) {
  check_sizes(check_buffers, {0, 1, 5});
}

TEST_CASE("multiplies buffers of 255, 256, 257 and 1,031 values" * watched) {
  check_sizes(check_buffers, {255, 256, 257, 1031});
}

TEST_CASE("multiplies arrays of 0, 1, 5, 1,031 and then 7 values" * watched) {
  check_sizes(check_arrays, {0, 1, 5, 1031, 7});
}

TEST_CASE("multiplies arrays of 4,099 values" * watched) {
  harness::measure("large", 4099);
  check_sequence(4099);
}

TEST_CASE("works again after tear_down() and another set_up()" * watched) {
  check_sequence(5);
  check_sequence(5);
}

TEST_CASE("throws the build log" * watched) {
  harness::opencl::expect_build_log_in_exception([] { set_up(); });
}

TEST_CASE("throws whichever call fails" * watched) {
  const Floats values(5, 2);
  Floats out(5);
  std::optional<Multiplier> made;
  harness::opencl::expect_every_failure_noticed(
      [&] {
        made.reset();
        made = set_up();
        multiply_arrays(*made, values.data(), values.data(), out.data(), 5);
      },
      [&] {
        if (made) tear_down(*made);
      });
}

TEST_CASE("multiplies 1,000,003 values, and then 16,777,217" * on_devices) {
  const Multiplier multiplier = make_multiplier();
  check_buffers(multiplier, 1'000'003);
  check_arrays(multiplier, 1'000'003);
  check_last_product(multiplier);
  harness::run([&] { tear_down(multiplier); });
}
