// Times the row kernels against a copy of as many bytes, and attention against a matrix product of
// as many operations. Each result is checked on a few rows, in double precision.
#include <cuda_fp16.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gpulab/bench.hpp>
#include <gpulab/cublas.hpp>
#include <string>
#include <type_traits>
#include <vector>

#include "attention.hpp"

namespace {

using gpulab::DeviceBuffer;
using Values = std::vector<double>;
constexpr int block_size = 256;

/// Fractions from -2 to 2.
template <typename T>
__global__ void fill(T* values, int count, unsigned seed) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  unsigned bits = (i + (seed << 28)) * 0x9e3779b1u;
  bits = (bits ^ bits >> 15) * 0x85ebca6bu;
  bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
  if (i < count) values[i] = static_cast<T>(bits * 0x1p-30f - 2);
}

template <typename T>
DeviceBuffer<T> random_values(int count, unsigned seed) {
  DeviceBuffer<T> values(count);
  fill<<<count / block_size + 1, block_size>>>(values.data(), count, seed);
  gpulab::check_launch();
  return values;
}

template <typename T>
Values fetch(const DeviceBuffer<T>& matrix, int first_row, int cols, int rows = 1) {
  std::vector<T> host(rows * cols);
  gpulab::check(cudaMemcpy(host.data(), matrix.data() + first_row * cols, host.size() * sizeof(T),
                           cudaMemcpyDeviceToHost));
  return Values(host.begin(), host.end());
}

/// Whether some rows of `result`, the first and the last among them, are `expected_row(row)`. The
/// tolerance is a share of the row's largest value.
template <typename T, typename Reference>
bool rows_agree(const DeviceBuffer<T>& result, int cols, double tolerance, Reference expected_row) {
  constexpr int steps = 13;
  const int rows = result.size() / cols;
  for (int step = 0; step <= steps; ++step) {
    const int row = (rows - 1) * step / steps;
    const Values actual = fetch(result, row, cols);
    const Values expected = expected_row(row);
    double largest = 0;
    for (const double value : expected) largest = std::max(largest, std::abs(value));
    for (int c = 0; c < cols; ++c) {
      if (!(std::abs(actual[c] - expected[c]) <= tolerance * largest)) return false;
    }
  }
  return true;
}

/// The scores here are too small to overflow.
Values softmax_of(Values scores) {
  double sum = 0;
  for (const double score : scores) sum += std::exp(score);
  for (double& score : scores) score = std::exp(score) / sum;
  return scores;
}

/// A task that reads or writes so many matrices, against a copy that moves as many bytes.
bench::Case against_copy(const bench::Session& session, const std::string& name, int rows, int cols,
                         int matrices) {
  const std::size_t count = static_cast<std::size_t>(rows) * cols;
  bench::Case problem = {name + " " + std::to_string(rows) + " x " + std::to_string(cols), count,
                         1e-9 * matrices * count * sizeof(float)};
  const auto from = random_values<float>(count * matrices / 2, 0);
  DeviceBuffer<float> to(from.size());
  session.time_baseline(problem, "cudaMemcpy", [&] {
    gpulab::check(cudaMemcpyAsync(to.data(), from.data(), to.bytes(), cudaMemcpyDeviceToDevice));
  });
  return problem;
}

void time_softmax(bench::Session& session, int rows, int cols) {
  if (!session.wants({"softmax_rows", "softmax_online"})) return;
  const bench::Case problem = against_copy(session, "softmax", rows, cols, 2);
  const auto scores = random_values<float>(rows * cols, 1);
  DeviceBuffer<float> weights(scores.size());

  const auto expected_row = [&](int row) { return softmax_of(fetch(scores, row, cols)); };
  const auto time = [&](const char* task, const auto& softmax) {
    session.time_task(problem,
                      {.task = task,
                       .prepare = [&] { bench::poison(weights); },
                       .run = softmax,
                       .is_right = [&] { return rows_agree(weights, cols, 1e-4, expected_row); }});
  };
  time("softmax_rows", [&] { softmax_rows(scores.data(), weights.data(), rows, cols); });
  time("softmax_online", [&] { softmax_online(scores.data(), weights.data(), rows, cols); });
}

void time_layer_norm(bench::Session& session, int rows, int cols) {
  if (!session.wants({"layer_norm"})) return;
  const bench::Case problem = against_copy(session, "layer norm", rows, cols, 3);
  constexpr float epsilon = 1e-5f;
  const auto x = random_values<float>(rows * cols, 1);
  const auto residual = random_values<float>(rows * cols, 2);
  const auto gain = random_values<float>(cols, 3);
  const auto bias = random_values<float>(cols, 4);
  DeviceBuffer<float> out(x.size());

  const auto expected_row = [&](int row) {
    Values s = fetch(x, row, cols);
    const Values added = fetch(residual, row, cols);
    const Values gains = fetch(gain, 0, cols);
    const Values biases = fetch(bias, 0, cols);
    double mean = 0;
    double variance = 0;
    for (int c = 0; c < cols; ++c) s[c] += added[c];
    for (const double value : s) mean += value / cols;
    for (const double value : s) variance += (value - mean) * (value - mean) / cols;
    const double deviation = std::sqrt(variance + epsilon);
    for (int c = 0; c < cols; ++c) s[c] = (s[c] - mean) / deviation * gains[c] + biases[c];
    return s;
  };
  const auto normalise = [&] {
    layer_norm(x.data(), residual.data(), gain.data(), bias.data(), out.data(), rows, cols,
               epsilon);
  };
  session.time_task(problem,
                    {.task = "layer_norm",
                     .prepare = [&] { bench::poison(out); },
                     .run = normalise,
                     .is_right = [&] { return rows_agree(out, cols, 1e-4, expected_row); }});
}

/// Attention is two products of heads * head_size * length^2 multiply-adds. cuBLAS does as many in
/// one product, with the same type of input and with float sums.
template <typename T>
bench::Case against_product(const bench::Session& session, int heads, int length, int head_size) {
  const int m = heads * head_size;
  const int n = 2 * length;
  bench::Case problem = {"attention " + std::to_string(heads) + " x " + std::to_string(length) +
                             " x " + std::to_string(head_size),
                         static_cast<std::size_t>(length), 2e-12 * m * n * length, "TFLOP/s"};
  const auto a = random_values<T>(m * length, 1);
  const auto b = random_values<T>(n * length, 2);
  DeviceBuffer<T> c(m * n);
  const gpulab::CublasHandle cublas;
  constexpr bool in_half = std::is_same_v<T, half>;
  constexpr cudaDataType type = in_half ? CUDA_R_16F : CUDA_R_32F;
  const float one = 1;
  const float zero = 0;
  session.time_baseline(problem, in_half ? "cuBLAS, half" : "cuBLAS, float", [&] {
    gpulab::check(cublasGemmEx(cublas, CUBLAS_OP_T, CUBLAS_OP_N, m, n, length, &one, a.data(), type,
                               length, b.data(), type, length, &zero, c.data(), type, m,
                               CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  });
  return problem;
}

template <typename T, typename Attention>
void time_attention(bench::Session& session, const char* task, int head_size, double tolerance,
                    Attention attention) {
  if (!session.wants({task})) return;
  constexpr int heads = 64;
  const int length = std::max<int>(session.fit(heads * 4096, 2048) / heads, 1);
  const bench::Case problem = against_product<T>(session, heads, length, head_size);
  const auto q = random_values<T>(heads * length * head_size, 1);
  const auto k = random_values<T>(q.size(), 2);
  const auto v = random_values<T>(q.size(), 3);
  DeviceBuffer<T> out(q.size());

  const auto expected_row = [&](int row) {
    const Values query = fetch(q, row, head_size);
    const Values keys = fetch(k, row / length * length, head_size, length);
    const Values values = fetch(v, row / length * length, head_size, length);
    Values scores(length);
    for (int i = 0; i < length * head_size; ++i) {
      scores[i / head_size] += query[i % head_size] * keys[i] / std::sqrt(head_size);
    }
    const Values weights = softmax_of(scores);
    Values result(head_size);
    for (int i = 0; i < length * head_size; ++i) {
      result[i % head_size] += weights[i / head_size] * values[i];
    }
    return result;
  };
  const AttentionShape shape = {heads, length, length};
  session.time_task(
      problem, {.task = task,
                .prepare = [&] { bench::poison(out); },
                .run = [&] { attention(q.data(), k.data(), v.data(), out.data(), shape); },
                .is_right = [&] { return rows_agree(out, head_size, tolerance, expected_row); }});
}

void run(bench::Session& session) {
  const auto fit_rows = [&](std::size_t rows, int cols) {
    return std::max<int>(session.fit(rows * cols, 4 * sizeof(float)) / cols, 1);
  };
  time_softmax(session, fit_rows(65'536, 1024), 1024);
  time_softmax(session, fit_rows(16'384, 8192), 8192);
  time_layer_norm(session, fit_rows(65'536, 1024), 1024);
  time_layer_norm(session, fit_rows(16'384, 8192), 8192);
  time_attention<float>(session, "attention_tiled", tiled_head_size, 1e-3,
                        [](auto... arguments) { attention_tiled(arguments...); });
  time_attention<half>(session, "attention_tensor", tensor_head_size, 1e-2,
                       [](auto... arguments) { attention_tensor(arguments...); });
}

}  // namespace

int main(int argc, char** argv) { return bench::main(argc, argv, run); }
