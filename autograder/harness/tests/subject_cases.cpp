// Most of these are meant to fail. record_test.cpp says how.
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <gpulab/gpulab.hpp>
#include <gpulab/harness.hpp>

#include "subject_tasks.hpp"

using harness::Input;
using harness::Output;

static void check(int n, void (*task)(const float*, float*, int), std::size_t offset = 0) {
  auto values = harness::random_whole_floats(n, -9, 9);
  const Input in("in", values, {.offset = offset});
  const Output<float> out("out", n, {.offset = offset});
  harness::run([&] { task(in.data(), out.data(), n); });
  for (float& value : values) value *= 2;
  harness::expect_equal(out, values);
}

/// Compares twice `values` with `expected`.
static void compare(const std::vector<float>& values,
                    const std::vector<harness::Expected>& expected, std::size_t columns = 0) {
  const Input in("in", values, {.columns = columns});
  const Output<float> out("out", values.size(), {.columns = columns});
  harness::run([&] { twice(in.data(), out.data(), values.size()); });
  harness::expect_close(out, expected);
}

TEST_CASE("right") { check(1000, twice); }
TEST_CASE("right and empty") { check(0, twice); }
TEST_CASE("right and unaligned") { check(9, twice, 3); }
TEST_CASE("right through scratch") { check(1000, twice_through_scratch); }
TEST_CASE("right with a small copy back") { check(1000, twice_with_a_look_at_the_first); }
TEST_CASE("right within tolerance") { compare({1, INFINITY}, {{2.25, 0.25}, {INFINITY}}); }

TEST_CASE("right by memset") {
  const Input in("in", std::vector<float>{});
  const Output<int> count("count", 1);
  harness::run([&] { cudaMemset(count.data(), 0, sizeof(int)); });
  harness::expect_equal(count, {0});
}

TEST_CASE("right in part") {
  const Input in("in", std::vector<float>(9, 1), {.partly_read = true});
  const Output<float> out("out", 9, {.partly_written = true});
  harness::run([&] { twice(in.data(), out.data(), 2); });
  harness::expect_equal(out, {2, 2});
}

TEST_CASE("right offsets") {
  const Input in("in", std::vector<float>{1}, {.offset = 3});
  CHECK(reinterpret_cast<std::uintptr_t>(in.data()) % 16 == 12);
}

TEST_CASE("right to throw") {
  harness::run_expecting_exception([] { gpulab::check(cudaErrorInvalidValue); }, "no throw");
}

TEST_CASE("right ranges") {
  for (const int value : harness::random_ints(100, -1, 1)) REQUIRE(std::abs(value) <= 1);
  for (const float value : harness::random_whole_floats(100, -1, 1)) REQUIRE(std::abs(value) == 1);
  for (const float value : harness::random_floats(100, 2, 3)) REQUIRE(std::abs(value - 2.5) <= 0.5);
}

TEST_CASE("last element missed") {
  harness::show("a", 2);
  const Input x("x", std::vector<float>{1, 2, -1, 4, 3});
  const harness::InOut y("y", std::vector<float>{5, 1, 1, 1, 7});
  harness::run([&] { add_scaled(2, x.data(), y.data(), 4); });
  harness::expect_equal(y, {7, 5, -1, 9, 13});
}

TEST_CASE("tail never set") {
  check(1000, [](const float* in, float* out, int) { twice(in, out, 768); });
}

TEST_CASE("matrix") { compare({1, 2, 3, 4, 5, 6}, {{2}, {4}, {6}, {8}, {11}, {12}}, 3); }
TEST_CASE("beyond tolerance") { compare({1}, {{2.5, 0.25}}); }
TEST_CASE("NaN") { compare({NAN}, {{1, 1e30}}); }
TEST_CASE("all zeros") { compare({0, 0}, {{0, 1}, {1e-9, 1}}); }

TEST_CASE("input changed") {
  const Input in("in", std::vector<float>{0, 3});
  harness::run([&] { twice(in.data(), const_cast<float*>(in.data()), 2); });
}

static void write_at(int index) {
  const Output<float> out("out", 4, {.where = harness::Where::host});
  harness::run([&] { out.data()[index] = 0; });
}

TEST_CASE("overrun") { write_at(5); }
TEST_CASE("underrun") { write_at(-1); }

TEST_CASE("host beside kernels") { check(1000, twice_on_host_beside_kernels); }
TEST_CASE("host in managed memory") { check(1000, twice_on_host_in_managed_memory); }
TEST_CASE("host uploads") { check(100, twice_uploaded_by_host); }

TEST_CASE("not started") {
  harness::run([] { gpulab::not_started(); });
}

TEST_CASE("checked error") {
  harness::run([] { gpulab::check(cudaErrorInvalidValue); });
}

TEST_CASE("dropped error") {
  void* memory = nullptr;
  harness::run([&] { cudaMalloc(&memory, std::size_t{1} << 50); });
}

TEST_CASE("odd exception") {
  harness::run([] { throw std::runtime_error("\"bad\"\n\xff"); });
}

TEST_CASE("no exception") {
  harness::run_expecting_exception([] {}, "it should throw");
}

TEST_CASE("plain assertion") { CHECK(1 + 1 == 3); }

TEST_CASE("early exit") {
  harness::run([] { std::exit(0); });
}

TEST_CASE("seeded") { harness::expect(false, std::to_string(harness::random_bits())); }

TEST_CASE("measured") {
  harness::measure("large", 1);
  harness::expect(false, std::to_string(harness::random_bits()));
}

TEST_CASE("faulty: checks nothing") {
  harness::run([] {});
}

TEST_CASE("faulty: throws") { throw std::runtime_error("oops"); }
TEST_CASE("faulty: NaN reference") { compare({1}, {{NAN}}); }
TEST_CASE("faulty: compares too soon") { harness::expect_equal(Output<int>("out", 1), {1}); }

TEST_CASE("faulty: measures too late") {
  harness::random_bits();
  harness::measure("large", 1);
}

/// Element `wrong` is expected to be one more than it is.
static void check_large(int wrong) {
  harness::try_ends_first();
  constexpr int n = 600'000;
  const harness::LargeArray<float> in("in", n, [](int i) { return i; });
  const harness::LargeArray<float> out("out", n);
  harness::run([&] { twice(in.data(), out.data(), wrong == n ? n - 1 : n); });
  out.expect_equal([&](int i) { return 2 * i + (i == wrong); });
}

TEST_CASE("right (large)") { check_large(-1); }
TEST_CASE("wrong in the middle (large)") { check_large(200'000); }
TEST_CASE("misses the last (large)") { check_large(600'000); }

TEST_CASE("launch shapes with no arrays (large)") {
  harness::check_launch_shapes([] { twice(nullptr, nullptr, 1); });
}

TEST_CASE("short of memory") {
  harness::limit_free_memory(100);
  harness::run([] { const gpulab::DeviceBuffer<char> first(60), second(60); });
}

TEST_CASE("faulty: measured (large)") { harness::measure("large", 1); }
