// Times the dot product against a copy of as many bytes, and the matrix products against cuBLAS
// with the same types: half in, float out.
#include <cstddef>
#include <gpulab/bench.hpp>
#include <gpulab/cublas.hpp>
#include <string>
#include <vector>

#include "tensor_cores.hpp"

namespace {

using Halves = gpulab::DeviceBuffer<half>;
using Floats = gpulab::DeviceBuffer<float>;
constexpr int block_size = 256;

int blocks_for(int count) { return gpulab::ceil_div(count, block_size); }

/// Whole numbers from -`limit` to `limit`.
__global__ void fill(half* values, int count, int limit, unsigned seed) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  unsigned bits = (i + seed) * 0x9e3779b1u;
  bits = (bits ^ bits >> 15) * 0x85ebca6bu;
  bits ^= bits >> 13;
  if (i < count) values[i] = __int2half_rn(static_cast<int>(bits % (2 * limit + 1)) - limit);
}

Halves whole_numbers(int count, int limit, unsigned seed) {
  Halves values(count);
  fill<<<blocks_for(count), block_size>>>(values.data(), count, limit, seed);
  gpulab::check_launch();
  return values;
}

__global__ void add_products(const half* x, const half* y, int count, int* sum) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i < count) atomicAdd(sum, __half2int_rn(x[i]) * __half2int_rn(y[i]));
}

__global__ void find_difference(const float* actual, const float* expected, int count, int* found) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i < count && actual[i] != expected[i]) *found = 1;
}

void time_dot(bench::Session& session) {
  // The signs are random, so any partial sum stays far below 2^24, and is exact.
  const int n = static_cast<int>(session.fit(std::size_t{1} << 28, 3 * sizeof(half)));
  const Halves x = whole_numbers(n, 3, 1);
  const Halves y = whole_numbers(n, 3, 1u << 30);
  gpulab::DeviceBuffer<int> expected(std::vector<int>{0});
  add_products<<<blocks_for(n), block_size>>>(x.data(), y.data(), n, expected.data());
  gpulab::check_launch();

  bench::Case problem = {"Dot product", static_cast<std::size_t>(n), 2e-9 * x.bytes()};
  Halves copy(n);
  session.time_baseline(problem, "cudaMemcpy", [&] {
    gpulab::check(cudaMemcpyAsync(copy.data(), x.data(), x.bytes(), cudaMemcpyDeviceToDevice));
  });
  Floats result(1);
  const auto is_right = [&] {
    return result.to_vector()[0] == static_cast<float>(expected.to_vector()[0]);
  };
  session.time_task(problem, {.task = "dot_half",
                              .prepare = [&] { bench::poison(result); },
                              .run = [&] { dot_half(x.data(), y.data(), result.data(), n); },
                              .is_right = is_right});
}

void time_products(bench::Session& session) {
  // Halving the side quarters the elements.
  int n = 4096;
  const std::size_t elements = session.fit(std::size_t{4096} * 4096, 3 * sizeof(float));
  while (n > 8 && static_cast<std::size_t>(n) * n > elements) n /= 2;

  // A sum of 4,096 such products stays below 2^24, so it is exact in float, but not in half.
  const Halves a = whole_numbers(n * n, 127, 1);
  const Halves b = whole_numbers(n * n, 31, 1u << 30);
  Floats c(n * n);
  Floats expected(n * n);

  bench::Case problem = {"HGEMM " + std::to_string(n) + "^3", static_cast<std::size_t>(n),
                         2e-12 * n * n * n, "TFLOP/s"};
  // cuBLAS is column-major, so it sees each matrix transposed, and C' = B' A'.
  const gpulab::CublasHandle cublas;
  const float one = 1;
  const float zero = 0;
  session.time_baseline(problem, "cublasGemmEx", [&] {
    gpulab::check(cublasGemmEx(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b.data(),
                               CUDA_R_16F, n, a.data(), CUDA_R_16F, n, &zero, expected.data(),
                               CUDA_R_32F, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  });

  const auto is_right = [&] {
    gpulab::DeviceBuffer<int> found(std::vector<int>{0});
    find_difference<<<blocks_for(n * n), block_size>>>(c.data(), expected.data(), n * n,
                                                       found.data());
    gpulab::check_launch();
    return found.to_vector()[0] == 0;
  };
  const auto time = [&](const char* task, const auto& multiply) {
    session.time_task(problem, {.task = task,
                                .prepare = [&] { bench::poison(c); },
                                .run = multiply,
                                .is_right = is_right});
  };
  time("gemm_wmma", [&] { gemm_wmma(a.data(), b.data(), c.data(), n, n, n); });
  time("gemm_mma", [&] { gemm_mma(a.data(), b.data(), c.data(), n, n, n); });
  time("gemm_pipelined", [&] { gemm_pipelined(a.data(), b.data(), c.data(), n, n, n); });
  time("gemm_hopper", [&] { gemm_hopper(a.data(), b.data(), c.data(), n, n, n); });
}

void run(bench::Session& session) {
  if (session.wants({"dot_half"})) time_dot(session);
  if (session.wants({"gemm_wmma", "gemm_mma", "gemm_pipelined", "gemm_hopper"})) {
    time_products(session);
  }
}

}  // namespace

int main(int argc, char** argv) { return bench::main(argc, argv, run); }
