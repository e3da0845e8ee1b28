#include <cuda_runtime.h>

#include <cfloat>
#include <cmath>
#include <gpulab/buffer.hpp>
#include <gpulab/harness.hpp>
#include <vector>

#include "memory_access.hpp"

constexpr harness::ArrayOptions pinned = {.where = harness::Where::pinned};

/// Reads `changes` from a stream that waits for no other, as the caller's next line could. The
/// simulator reports a race if any copy into it may still be under way.
static void use_at_once(const float* changes, int n) {
  gpulab::DeviceBuffer<float> copy(n);
  cudaStream_t stream = nullptr;
  gpulab::check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  gpulab::check(cudaMemcpyAsync(copy.data(), changes, copy.bytes(), cudaMemcpyDefault, stream));
  gpulab::check(cudaStreamSynchronize(stream));
  gpulab::check(cudaStreamDestroy(stream));
}

static void check(const std::vector<float>& values, int workspace_size, bool used_at_once = false) {
  const int n = static_cast<int>(values.size()) - 1;
  const harness::Input samples("samples", values, pinned);
  const harness::Output<float> changes("changes", n, pinned);
  const harness::Output<float> workspace("workspace", workspace_size, {.partly_written = true});
  // Right code may leave all of it unset, and the harness reads it back.
  gpulab::check(cudaMemset(workspace.data(), 0xff, workspace_size * sizeof(float)));
  gpulab::check(cudaDeviceSynchronize());

  harness::run([&] {
    differences(samples.data(), changes.data(), n, workspace.data(), workspace_size);
    if (used_at_once) use_at_once(changes.data(), n);
  });

  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i) expected[i] = values[i + 1] - values[i];
  harness::expect_equal(changes, expected);
}

static void check(int n, int workspace_size, bool used_at_once = false) {
  check(harness::random_whole_floats(n + 1, -999, 999), workspace_size, used_at_once);
}

TEST_CASE("finds no change in a single sample") { check(0, 1024); }
TEST_CASE("finds 1 change") { check(1, 1024); }
TEST_CASE("finds 5 changes") { check(5, 1024); }

TEST_CASE("takes zero, the largest floats and infinities") {
  check({0, FLT_MAX, 0, -FLT_MAX, INFINITY, 0, -INFINITY}, 1024);
}

TEST_CASE("finds 257 changes with a workspace of 1,024") { check(257, 1024); }
TEST_CASE("finds 1,000 changes with a workspace of 50,000") { check(1000, 50'000); }
TEST_CASE("finds 3,072 changes with a workspace of 1,024") { check(3072, 1024); }
TEST_CASE("finds 5,003 changes with a workspace of 1,031") { check(5003, 1031); }
TEST_CASE("has all 6,007 changes ready when it returns") { check(6007, 4096, true); }

TEST_CASE("finds 200,003 changes with a workspace of 32,768") {
  harness::measure("large", 200'003);
  check(200'003, 32'768);
}

TEST_CASE("finds 16,793,601 changes with a workspace of 8,388,608 (large)") {
  harness::try_ends_first();
  constexpr int n = harness::large_size;
  constexpr int workspace_size = 1 << 23;
  const auto sample = [](int i) { return i % 1021 * (i % 1021); };
  const harness::LargeArray<float> samples("samples", n + 1, sample, pinned);
  const harness::LargeArray<float> changes("changes", n, pinned);
  const harness::LargeArray<float> workspace("workspace", workspace_size);
  harness::run(
      [&] { differences(samples.data(), changes.data(), n, workspace.data(), workspace_size); });
  changes.expect_equal([&](int i) { return sample(i + 1) - sample(i); });
}
