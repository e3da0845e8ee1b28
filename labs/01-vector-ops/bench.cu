// Times the tasks against a device-to-device copy, and finds the size at which the GPU wins.
#include <functional>
#include <gpulab/bench.hpp>
#include <vector>

#include "vector_ops.hpp"

namespace {

constexpr float a = 3;
constexpr int bytes_per_element = 3 * sizeof(float);  // two loads and a store

void copy(float* to, const float* from, std::size_t n) {
  gpulab::check(cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyDefault));
}

void saxpy_on_cpu(const float* x, float* y, int n) {
  for (int i = 0; i < n; ++i) y[i] = a * x[i] + y[i];
}

void saxpy_on_a_full_grid(const float* x, float* y, int n) {
  saxpy_strided(a, x, y, n, 32 * gpulab::multiprocessor_count(), 256);
}

struct Arrays {
  explicit Arrays(int n)
      : n(n),
        host_x(bench::whole_floats(n, 100, 1)),
        host_y(bench::whole_floats(n, 100, 2)),
        x(host_x),
        y(host_y),
        out(n) {}

  template <typename Operation>
  bool is_right(const std::vector<float>& result, Operation operation) const {
    for (int i = 0; i < n; ++i) {
      if (result[i] != operation(host_x[i], host_y[i])) return false;
    }
    return true;
  }

  int n;
  std::vector<float> host_x, host_y;
  gpulab::DeviceBuffer<float> x, y, out;
};

/// No kernel can be expected to beat a copy that reads and writes as many bytes as it does.
bench::Case make_case(const bench::Session& session, int n) {
  bench::Case problem = {"SAXPY " + bench::size_text(n), std::size_t(n),
                         1e-9 * bytes_per_element * n};
  gpulab::DeviceBuffer<char> from(std::size_t(n) * bytes_per_element / 2);
  gpulab::DeviceBuffer<char> to(from.size());
  bench::poison(from);
  session.time_baseline(problem, "device-to-device copy", [&] {
    gpulab::check(cudaMemcpy(to.data(), from.data(), to.bytes(), cudaMemcpyDeviceToDevice));
  });
  return problem;
}

using Saxpy = std::function<void(const float* x, float* y, int n)>;

/// Returns the last SAXPY that works, if any does.
Saxpy time_ladder(bench::Session& session, const bench::Case& problem, Arrays& arrays) {
  const int n = arrays.n;
  std::vector<float> sums;
  session.time_task(
      problem,
      {.task = "add_host_arrays",
       .prepare = [&] { sums.assign(n, 0); },
       .run = [&] { add_host_arrays(arrays.host_x.data(), arrays.host_y.data(), sums.data(), n); },
       .is_right = [&] { return arrays.is_right(sums, std::plus<float>()); }});
  session.time_task(
      problem,
      {.task = "multiply",
       .prepare = [&] { bench::poison(arrays.out); },
       .run = [&] { multiply(arrays.x.data(), arrays.y.data(), arrays.out.data(), n); },
       .is_right =
           [&] { return arrays.is_right(arrays.out.to_vector(), std::multiplies<float>()); }});

  Saxpy working;
  const auto time_saxpy = [&](const char* task, const Saxpy& saxpy) {
    const auto formula = [](float x, float y) { return a * x + y; };
    const bench::Trial trial = {
        .task = task,
        .prepare = [&] { copy(arrays.out.data(), arrays.y.data(), n); },
        .run = [&] { saxpy(arrays.x.data(), arrays.out.data(), n); },
        .is_right = [&] { return arrays.is_right(arrays.out.to_vector(), formula); }};
    if (session.time_task(problem, trial)) working = saxpy;
  };
  time_saxpy("saxpy_strided", saxpy_on_a_full_grid);
  time_saxpy("saxpy_float4",
             [](const float* x, float* y, int size) { saxpy_float4(a, x, y, size); });
  return working;
}

/// Caches stay warm here, on both sides: a small array that was just made is in the cache.
void sweep(bench::Session& session, Arrays& arrays, const Saxpy& saxpy) {
  const gpulab::BenchmarkOptions warm = {
      .warm_up_runs = 1, .min_runs = 3, .max_seconds = 0.1, .flush_cache = false};
  std::vector<int> sizes = {1000};
  while (sizes.back() < arrays.n) sizes.push_back(sizes.size() == 1 ? 4096 : 4 * sizes.back());
  sizes.back() = arrays.n;

  for (const int n : sizes) {
    const auto on_cpu = [&] { saxpy_on_cpu(arrays.host_x.data(), arrays.host_y.data(), n); };
    const auto on_gpu = [&] { saxpy(arrays.x.data(), arrays.y.data(), n); };
    const auto with_transfers = [&] {
      copy(arrays.x.data(), arrays.host_x.data(), n);
      copy(arrays.y.data(), arrays.host_y.data(), n);
      on_gpu();
      copy(arrays.host_y.data(), arrays.y.data(), n);
    };
    session.add_point("SAXPY", "one CPU core", n,
                      gpulab::time_on_host(gpulab::no_preparation, on_cpu, warm));
    session.add_point("SAXPY", "GPU with transfers", n,
                      gpulab::time_on_device(gpulab::no_preparation, with_transfers, warm));
    session.add_point("SAXPY", "GPU without transfers", n,
                      gpulab::time_on_device(gpulab::no_preparation, on_gpu, warm));
  }
}

void run(bench::Session& session) {
  // Twice the arrays, because add_host_arrays allocates its own.
  const int n = static_cast<int>(session.fit(1 << 28, 2 * bytes_per_element));
  Arrays arrays(n);
  const Saxpy saxpy = time_ladder(session, make_case(session, n), arrays);
  if (saxpy && !session.is_estimate()) sweep(session, arrays, saxpy);
}

}  // namespace

int main(int argc, char** argv) { return bench::main(argc, argv, run); }
