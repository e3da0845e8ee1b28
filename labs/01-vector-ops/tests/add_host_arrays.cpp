#include <cuda_runtime.h>

#include "values.hpp"
#include "vector_ops.hpp"

constexpr harness::ArrayOptions on_host = {.where = harness::Where::host};

static void check(int n) {
  const auto a_values = test_values(n);
  const auto b_values = test_values(n);
  const harness::Input a("a", a_values, on_host);
  const harness::Input b("b", b_values, on_host);
  const harness::Output<float> out("out", n, on_host);

  harness::run([&] { add_host_arrays(a.data(), b.data(), out.data(), n); });

  std::vector<harness::Expected> expected;
  for (int i = 0; i < n; ++i) {
    const double sum = double{a_values[i]} + b_values[i];
    expected.push_back({sum, harness::rounding_error(1, std::abs(sum))});
  }
  harness::expect_close(out, expected);
}

TEST_CASE("does nothing with empty arrays") { check(0); }
TEST_CASE("adds 1 pair") { check(1); }
TEST_CASE("adds 5 pairs") { check(5); }

TEST_CASE("adds zero, the largest floats and infinities") {
  const harness::Input a("a", extreme_values(), on_host);
  const harness::Input<float> b("b", {2, 0, 0, -FLT_MAX, FLT_MAX}, on_host);
  const harness::Output<float> out("out", 5, on_host);
  harness::run([&] { add_host_arrays(a.data(), b.data(), out.data(), 5); });
  harness::expect_equal(out, {2, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY});
}

TEST_CASE("adds 257 pairs") { check(257); }
TEST_CASE("adds 1,024 pairs") { check(1024); }

TEST_CASE("adds 3 pairs and then 1,025") {
  check(3);
  check(1025);
}

TEST_CASE("adds 100,003 pairs") {
  harness::measure("large", 100'003);
  check(100'003);
}

TEST_CASE("throws when the device cannot hold 2^40 pairs") {
  // The first allocation fails, so right code never looks at the arrays.
  const harness::Input a("a", test_values(1), on_host);
  const harness::Input b("b", test_values(1), on_host);
  const harness::Output<float> out("out", 1, on_host);
  harness::run_expecting_exception(
      [&] { add_host_arrays(a.data(), b.data(), out.data(), std::size_t{1} << 40); },
      "cudaMalloc failed, but no exception reached the caller; put gpulab::check around it");
}

// The simulator reports what is still allocated when the case ends.
TEST_CASE("frees its first arrays if a later cudaMalloc fails, as a DeviceBuffer does") {
  for (const std::size_t arrays_that_fit : {1, 2}) {
    const harness::Input<float> a("a", {1, 2, 3, 4}, on_host);
    const harness::Input<float> b("b", {5, 6, 7, 8}, on_host);
    const harness::Output<float> out("out", 4, on_host);
    bool threw = false;
    harness::limit_free_memory(arrays_that_fit * 4 * sizeof(float));
    harness::run([&] {
      try {
        add_host_arrays(a.data(), b.data(), out.data(), 4);
      } catch (...) {
        threw = true;
        cudaGetLastError();
      }
    });
    harness::expect(threw || out.values() == std::vector<float>{6, 8, 10, 12},
                    "cudaMalloc failed, but no exception reached the caller");
  }
}

TEST_CASE("adds 16,793,601 pairs (large)") {
  harness::try_ends_first();
  constexpr int n = harness::large_size;
  const harness::LargeArray<float> a("a", n, first_value, on_host);
  const harness::LargeArray<float> b("b", n, second_value, on_host);
  const harness::LargeArray<float> out("out", n, on_host);
  harness::run([&] { add_host_arrays(a.data(), b.data(), out.data(), n); });
  out.expect_equal([](int i) { return first_value(i) + second_value(i); });
}
