// Times the tasks against the CUDA solutions of labs 01, 03 and 05, where the same GPU can run
// those, and otherwise against a copy or the host.
#include <cmath>
#include <gpulab/bench/opencl.hpp>
#include <gpulab/bench/session.hpp>
#include <gpulab/harness/only_device.hpp>
#include <numbers>
#include <numeric>
#include <vector>

#include "product.hpp"
#include "tasks.hpp"

namespace {

using namespace gpulab::opencl;
using Floats = std::vector<float>;

// Large arrays repeat a pattern, so that the host never holds one. Its length is a prime.
constexpr std::size_t pattern_size = 4'000'037;

/// Floats on the device of any queue, for task 1 makes a context of its own.
class Array {
 public:
  Array(cl_command_queue queue, std::size_t size, const Floats& pattern = {})
      : queue_(queue), size_(size) {
    cl_context context = nullptr;
    check(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, nullptr));
    cl_int status = CL_SUCCESS;
    *memory_.put() = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes(size), nullptr, &status);
    check(status);
    for (std::size_t at = 0; at < size && !pattern.empty(); at += pattern.size()) {
      const std::size_t count = std::min(pattern.size(), size - at);
      check(clEnqueueWriteBuffer(queue, memory_, CL_TRUE, bytes(at), bytes(count), pattern.data(),
                                 0, nullptr, nullptr));
    }
  }

  operator cl_mem() const { return memory_; }

  void poison() const {
    const float nan = NAN;
    check(clEnqueueFillBuffer(queue_, memory_, &nan, sizeof nan, 0, bytes(size_), 0, {}, {}));
  }

  void read(std::size_t at, Floats& values) const {
    values.resize(std::min(values.size(), size_ - at));
    check(clEnqueueReadBuffer(queue_, memory_, CL_TRUE, bytes(at), bytes(values.size()),
                              values.data(), 0, nullptr, nullptr));
  }

  bool repeats(const Floats& pattern, float tolerance = 0) const {
    const auto is_close = [=](float a, float b) { return std::abs(a - b) <= tolerance; };
    Floats values(pattern.size());
    for (std::size_t at = 0; at < size_; at += pattern.size()) {
      read(at, values);
      if (!std::equal(values.begin(), values.end(), pattern.begin(), is_close)) return false;
    }
    return true;
  }

 private:
  static std::size_t bytes(std::size_t count) { return count * sizeof(float); }

  cl_command_queue queue_;
  std::size_t size_;
  OwnedMemory memory_;
};

struct Benchmark {
  bench::Session& session;
  Queue& queue;

  /// A CPU gets a sixteenth of a GPU's size.
  int fit(std::size_t size, std::size_t bytes_per_element) const {
    return static_cast<int>(
        session.fit(queue.device().is_gpu() ? size : size / 16, bytes_per_element));
  }

  /// No kernel can be expected to beat a copy that reads and writes as many bytes as it does.
  void time_copy(bench::Case& problem) const {
    const auto bytes = static_cast<std::size_t>(std::llround(1e9 * problem.work / 2));
    const Array from(queue, bytes / sizeof(float)), to(queue, bytes / sizeof(float));
    from.poison();
    session.time_baseline(problem, "clEnqueueCopyBuffer", [&] {
      check(clEnqueueCopyBuffer(queue, from, to, 0, 0, bytes, 0, nullptr, nullptr));
    });
  }

  void time_product() const {
    const int n = fit(1 << 28, 3 * sizeof(float));
    bench::Case problem = {"SAXPY " + bench::size_text(n), std::size_t(n), 12e-9 * n};
    if (!session.borrow_baseline(problem, "multiply")) time_copy(problem);
    problem.name = "product " + bench::size_text(n);

    const Multiplier multiplier = set_up();
    session.use_device(bench::opencl_device(queue.device(), multiplier.queue));
    Floats first = bench::whole_floats(pattern_size, 100, 1);
    const Floats second = bench::whole_floats(pattern_size, 100, 2);
    const Array a(multiplier.queue, n, first), b(multiplier.queue, n, second);
    const Array out(multiplier.queue, n);
    for (std::size_t i = 0; i < pattern_size; ++i) first[i] *= second[i];
    session.time_task(problem, {.task = "product",
                                .prepare = [&] { out.poison(); },
                                .run = [&] { multiply_buffers(multiplier, a, b, out, n); },
                                .is_right = [&] { return out.repeats(first); }});
    session.use_device(bench::opencl_device(queue.device(), queue));
    tear_down(multiplier);
  }

  /// The task does its own timing, so it gets a table and no row.
  void show_profile() const {
    const int n = fit(1 << 24, 3 * sizeof(float));
    const Floats x(n, 3), y(n, 4);
    Floats out(n);
    profiled_lengths(queue, x.data(), y.data(), out.data(), n);  // builds the kernel
    const Profile profile = profiled_lengths(queue, x.data(), y.data(), out.data(), n);
    for (const float length : out) {
      if (!(std::abs(length - 5) < 1e-5)) return session.report_wrong("profile", "A wrong length.");
    }
    session.add_record("profile", {{"elements", n},
                                   {"upload_ms", 1e3 * profile.upload},
                                   {"kernel_ms", 1e3 * profile.kernel},
                                   {"download_ms", 1e3 * profile.download},
                                   {"total_ms", 1e3 * profile.total}});
  }

  void time_sum() const {
    const int n = fit(1 << 28, 2 * sizeof(float));
    bench::Case problem = {"sum " + bench::size_text(n), std::size_t(n), 4e-9 * n};
    if (!session.borrow_baseline(problem, "sum_fast")) time_copy(problem);

    // These values cancel, so partial sums stay far below 2^24 and are exact in any order.
    const Floats host = bench::whole_floats(pattern_size, 3, 1);
    const std::size_t repeats = n / pattern_size;
    const float total = static_cast<float>(repeats) * std::reduce(host.begin(), host.end()) +
                        std::reduce(host.data(), host.data() + n % pattern_size);
    const Array values(queue, n, host), result(queue, 1);
    session.time_task(problem, {.task = "sum",
                                .prepare = [&] { result.poison(); },
                                .run = [&] { sum(queue, values, n, result); },
                                .is_right = [&] { return result.repeats({total}); }});
  }

  static bench::Case matmul_case(std::size_t n) {
    return {"SGEMM " + std::to_string(n) + "^3", n, 2e-12 * std::pow(n, 3), "TFLOP/s"};
  }

  template <typename T>
  static std::vector<double> times_vector(const Floats& matrix, const std::vector<T>& vector) {
    std::vector<double> result(vector.size());
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      result[i / vector.size()] += static_cast<double>(matrix[i]) * vector[i % vector.size()];
    }
    return result;
  }

  void time_matmul() const {
    bench::Case problem = matmul_case(4096);
    const bool has_baseline = session.borrow_baseline(problem, "matmul_tiled");
    if (!has_baseline) problem = matmul_case(512);
    const std::size_t n = problem.size;
    const Floats left = bench::whole_floats(n * n, 4095, 1);
    const Floats right = bench::whole_floats(n * n, 1, 2);
    Floats product(n * n);
    const auto multiply_on_host = [&] {
      for (std::size_t i = 0; i < n * n; ++i) {
        for (std::size_t col = 0; col < n; ++col) {
          product[i / n * n + col] += left[i] * right[i % n * n + col];
        }
      }
    };
    if (!has_baseline) session.time_baseline(problem, "one CPU thread", multiply_on_host);

    // Sums of such products are exact. If C x = A (B x) for a random x, then C = A B.
    const Floats probe = bench::whole_floats(n, 1000, 3);
    const std::vector<double> expected = times_vector(left, times_vector(right, probe));
    const Array a(queue, n * n, left), b(queue, n * n, right), c(queue, n * n);
    const auto is_right = [&] {
      c.read(0, product);
      return times_vector(product, probe) == expected;
    };
    const int side = static_cast<int>(n);
    session.time_task(problem, {.task = "matmul",
                                .prepare = [&] { c.poison(); },
                                .run = [&] { matmul(queue, a, b, c, side, side, side); },
                                .is_right = is_right});
  }

  void time_fft() const {
    const int batch = fit(1 << 14, 4 * sizeof(float) * fft_size);
    const std::size_t points = std::size_t{fft_size} * batch;
    bench::Case problem = {"FFT 1024 x " + bench::size_text(batch), points,
                           16e-9 * fft_size * batch};
    time_copy(problem);

    // Signal s is a wave of s turns, so its transform is 1,024 at k = s and 0 elsewhere.
    Floats waves, expected;
    constexpr std::size_t different_signals = 1021;
    for (std::size_t i = 0; i < different_signals * fft_size; ++i) {
      const std::size_t turns = i / fft_size, j = i % fft_size;
      const double angle = 2 * std::numbers::pi * static_cast<double>(turns * j) / fft_size;
      waves.insert(waves.end(), {float(std::cos(angle)), float(std::sin(angle))});
      expected.insert(expected.end(), {j == turns ? float{fft_size} : 0, 0});
    }
    const Array in(queue, 2 * points, waves), out(queue, 2 * points);
    const auto time = [&](const char* task, const std::function<void()>& run) {
      session.time_task(problem, {.task = task,
                                  .prepare = [&] { out.poison(); },
                                  .run = run,
                                  .is_right = [&] { return out.repeats(expected, 0.1f); }});
    };
    time("fft", [&] { fft(queue, in, out, batch); });
    time("fft_fast", [&] { fft_fast(queue, in, out, batch); });
  }
};

void run(bench::Session& session) {
  Queue queue;
  harness::opencl::show_only(queue.device());  // so that task 1 finds the same one
  session.use_device(bench::opencl_device(queue.device(), queue));
  const Benchmark benchmark{session, queue};
  session.with_tasks({"product"}, [&] { benchmark.time_product(); });
  session.with_tasks({"profile"}, [&] { benchmark.show_profile(); });
  if (session.wants({"sum"})) benchmark.time_sum();
  if (session.wants({"matmul"})) benchmark.time_matmul();
  if (session.wants({"fft", "fft_fast"})) benchmark.time_fft();
}

}  // namespace

int main(int argc, char** argv) { return bench::portable_main(argc, argv, run); }
