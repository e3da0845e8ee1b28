// Times the scans, the compaction and the histograms against CUB's. CUB gets its scratch memory
// outside the timing, as a program that calls it often would arrange.
#include <cstddef>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <functional>
#include <gpulab/bench.hpp>
#include <string>
#include <vector>

#include "scan_histogram.hpp"

namespace {

using gpulab::DeviceBuffer;

constexpr int block_size = 256;
int blocks_for(int n) { return n / block_size + 1; }
__device__ int thread_index() { return blockIdx.x * block_size + threadIdx.x; }

/// Random values, of which `percent_equal` in a hundred are replaced by one and the same.
template <typename T>
__global__ void fill_kernel(T* values, int n, unsigned percent_equal) {
  const int i = thread_index();
  if (i >= n) return;
  unsigned long long bits = i + 1;
  for (int round = 0; round < 3; ++round) {
    bits *= 0x9e3779b97f4a7c15;
    bits ^= bits >> 32;
  }
  values[i] = static_cast<T>((bits >> 32) % 100 < percent_equal ? 77 : bits);
}

template <typename T>
DeviceBuffer<T> random_values(int n, unsigned percent_equal = 0) {
  DeviceBuffer<T> values(n);
  fill_kernel<<<blocks_for(n), block_size>>>(values.data(), n, percent_equal);
  gpulab::check_launch();
  return values;
}

template <typename Test>
__global__ void test_kernel(Test holds, int n, int* failed) {
  const int i = thread_index();
  if (i < n && !holds(i)) *failed = 1;
}

template <typename Test>
bool holds_for_all(int n, Test test) {
  DeviceBuffer<int> failed(std::vector<int>{0});
  test_kernel<<<blocks_for(n), block_size>>>(test, n, failed.data());
  gpulab::check_launch();
  return failed.to_vector()[0] == 0;
}

struct IsScanned {
  const unsigned* in;
  const unsigned* out;
  int length;
  __device__ bool operator()(int i) const {
    return out[i] == (i % length == 0 ? 0 : out[i - 1] + in[i - 1]);
  }
};

struct IsEqual {
  const int* a;
  const int* b;
  __device__ bool operator()(int i) const { return a[i] == b[i]; }
};

struct IsPositive {
  __host__ __device__ bool operator()(int value) const { return value > 0; }
};

/// A CUB function that is given no scratch memory only says how much it wants.
void time_cub(const bench::Session& session, bench::Case& problem, const char* name,
              const std::function<cudaError_t(void*, std::size_t&)>& call) {
  std::size_t bytes = 0;
  gpulab::check(call(nullptr, bytes));
  DeviceBuffer<char> scratch(bytes + 1);
  session.time_baseline(problem, name, [&] { gpulab::check(call(scratch.data(), bytes)); });
}

void time_scans(bench::Session& session) {
  const int n = static_cast<int>(session.fit(1 << 28, 4 * sizeof(unsigned)));
  const auto in = random_values<unsigned>(n);
  DeviceBuffer<unsigned> out(n);
  bench::Case problem = {"scan " + bench::size_text(n), in.size(), 2e-9 * in.bytes()};
  time_cub(session, problem, "cub::DeviceScan", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, in.data(), out.data(), n);
  });

  const auto time = [&](const char* task, int length, const std::function<void()>& scan) {
    const IsScanned is_scanned = {in.data(), out.data(), length};
    session.time_task(problem, {.task = task,
                                .prepare = [&] { bench::poison(out); },
                                .run = scan,
                                .is_right = [&] { return holds_for_all(n, is_scanned); }});
  };
  // Separate rows are an easier problem, but they move the same bytes.
  const int length = n < 1024 ? n : 1024;
  time("scan_rows", length, [&] { scan_rows(in.data(), out.data(), n / length, length); });
  time("scan_long", n, [&] { scan_long(in.data(), out.data(), n); });
  time("scan_fast", n, [&] { scan_fast(in.data(), out.data(), n); });
}

void time_compaction(bench::Session& session) {
  // Room for a task that keeps flags and places in memory.
  const int n = static_cast<int>(session.fit(1 << 28, 6 * sizeof(int)));
  const auto values = random_values<int>(n);
  DeviceBuffer<int> expected(n);
  DeviceBuffer<int> kept(n);
  DeviceBuffer<int> count(1);
  // Every value is read, and about half are written.
  bench::Case problem = {"compact " + bench::size_text(n), values.size(), 1.5e-9 * values.bytes()};
  time_cub(session, problem, "cub::DeviceSelect", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::If(scratch, bytes, values.data(), expected.data(), count.data(), n,
                                 IsPositive{});
  });
  const int expected_count = count.to_vector()[0];

  const auto prepare = [&] {
    bench::poison(kept);
    bench::poison(count);
  };
  const auto is_right = [&] {
    return count.to_vector()[0] == expected_count &&
           holds_for_all(expected_count, IsEqual{kept.data(), expected.data()});
  };
  const auto time = [&](const char* task, const std::function<void()>& run) {
    session.time_task(problem,
                      {.task = task, .prepare = prepare, .run = run, .is_right = is_right});
  };
  time("compact", [&] { compact(values.data(), n, 0, kept.data(), count.data()); });
  time("compact_fast", [&] { compact_fast(values.data(), n, 0, kept.data(), count.data()); });
}

void time_histograms(bench::Session& session, const std::string& name, unsigned percent_equal) {
  const int n = static_cast<int>(session.fit(1 << 30, 1));
  const auto values = random_values<unsigned char>(n, percent_equal);
  DeviceBuffer<unsigned> counts(bin_count);
  bench::Case problem = {name + " " + bench::size_text(n), values.size(), 1e-9 * n};
  time_cub(session, problem, "cub::DeviceHistogram", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceHistogram::HistogramEven(scratch, bytes, values.data(), counts.data(),
                                               bin_count + 1, 0, bin_count, n);
  });
  const std::vector<unsigned> expected = counts.to_vector();

  const auto time = [&](const char* task, const std::function<void()>& histogram) {
    session.time_task(problem, {.task = task,
                                .prepare = [&] { bench::poison(counts); },
                                .run = histogram,
                                .is_right = [&] { return counts.to_vector() == expected; }});
  };
  time("histogram_shared", [&] { histogram_shared(values.data(), n, counts.data()); });
  time("histogram_fast", [&] { histogram_fast(values.data(), n, counts.data()); });
}

void run(bench::Session& session) {
  if (session.wants({"scan_rows", "scan_long", "scan_fast"})) time_scans(session);
  if (session.wants({"compact", "compact_fast"})) time_compaction(session);
  if (session.wants({"histogram_shared", "histogram_fast"})) {
    time_histograms(session, "histogram", 0);
    time_histograms(session, "skewed histogram", 90);
  }
}

}  // namespace

int main(int argc, char** argv) { return bench::main(argc, argv, run); }
