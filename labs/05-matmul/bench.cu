// Times the tasks against cuBLAS in plain FP32, on a size that suits tiles and on one that does
// not.
#include <cublas_v2.h>

#include <cstddef>
#include <gpulab/bench.hpp>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "matmul.hpp"

namespace {

using Matrix = gpulab::DeviceBuffer<float>;
constexpr int block_size = 256;

void check_cublas(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw std::runtime_error(std::string("cuBLAS failed: ") + cublasGetStatusString(status));
  }
}

/// Whole numbers from -`limit` to `limit`.
__global__ void fill(float* values, int count, int limit, unsigned seed) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  unsigned bits = (i + seed) * 0x9e3779b1u;
  bits = (bits ^ bits >> 15) * 0x85ebca6bu;
  bits ^= bits >> 13;
  if (i < count) values[i] = static_cast<float>(static_cast<int>(bits % (2 * limit + 1)) - limit);
}

__global__ void find_difference(const float* actual, const float* expected, int count, int* found) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i < count && actual[i] != expected[i]) *found = 1;
}

void time_size(bench::Session& session, cublasHandle_t cublas, int n) {
  const int count = n * n;
  const int blocks = gpulab::ceil_div(count, block_size);
  Matrix a(count);
  Matrix b(count);
  Matrix c(count);
  Matrix expected(count);

  // A sum of 4,096 such products stays below 2^24, so it is exact in any order. A's values need 12
  // bits, so arithmetic that keeps fewer, such as TF32, gives a different answer.
  fill<<<blocks, block_size>>>(a.data(), count, 4095, 1);
  fill<<<blocks, block_size>>>(b.data(), count, 1, 1u << 30);
  gpulab::check_launch();

  bench::Case problem = {"SGEMM " + std::to_string(n) + "^3", static_cast<std::size_t>(n),
                         2e-12 * n * n * n, "TFLOP/s"};
  // cuBLAS is column-major, so it sees each matrix transposed, and C' = B' A'.
  const float one = 1;
  const float zero = 0;
  session.time_baseline(problem, "cublasSgemm", [&] {
    check_cublas(cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b.data(), n, a.data(),
                             n, &zero, expected.data(), n));
  });

  const auto is_right = [&] {
    gpulab::DeviceBuffer<int> found(std::vector<int>{0});
    find_difference<<<blocks, block_size>>>(c.data(), expected.data(), count, found.data());
    gpulab::check_launch();
    return found.to_vector()[0] == 0;
  };
  const auto time = [&](const char* task, const auto& multiply) {
    session.time_task(problem, {.task = task,
                                .prepare = [&] { bench::poison(c); },
                                .run = multiply,
                                .is_right = is_right});
  };
  time("matmul_naive", [&] { matmul_naive(a.data(), b.data(), c.data(), n, n, n); });
  time("matmul_tiled", [&] { matmul_tiled(a.data(), b.data(), c.data(), n, n, n); });
  time("matmul_registers", [&] { matmul_registers(a.data(), b.data(), c.data(), n, n, n); });
  time("matmul_prefetch", [&] { matmul_prefetch(a.data(), b.data(), c.data(), n, n, n); });
  time("matmul_tuned", [&] { matmul_tuned(a.data(), b.data(), c.data(), n, n, n); });
}

void run(bench::Session& session) {
  // Halving the side quarters the elements.
  int n = 4096;
  const std::size_t elements = session.fit(std::size_t{4096} * 4096, 4 * sizeof(float));
  while (n > 4 && static_cast<std::size_t>(n) * n > elements) n /= 2;

  cublasHandle_t cublas = nullptr;
  check_cublas(cublasCreate(&cublas));
  const std::unique_ptr<cublasContext, decltype(&cublasDestroy)> owner(cublas, cublasDestroy);
  time_size(session, cublas, n);
  time_size(session, cublas, n - 3);
}

}  // namespace

int main(int argc, char** argv) { return bench::main(argc, argv, run); }
