// Without observers, the blocks of a large launch run on several workers.
#include <doctest/doctest.h>

#include "simulate.hpp"

TEST_CASE("blocks on several workers share atomics and flags, but not shared memory") {
  const Program program = Program::from_text(R"(
    __device__ int total, turn, chain;
    __device__ float floats;
    __global__ void sum() {
      __shared__ int mine[256];
      extern __shared__ int theirs[];
      mine[threadIdx.x] = theirs[threadIdx.x] = blockIdx.x;
      __syncthreads();
      const int value = mine[255 - threadIdx.x] + theirs[threadIdx.x ^ 32] - 2 * blockIdx.x + 1;
      atomicAdd(&total, __shfl_xor_sync(~0U, value, 1));
      atomicAdd(&floats, 1.0F);
      if (threadIdx.x != 0) return;
      while (atomicAdd(&turn, 0) != blockIdx.x) {}
      __threadfence();
      chain = chain + 2;
      __threadfence();
      atomicAdd(&turn, 1);
    }
    __global__ void show() { printf("%d %.0f %d", total, floats, chain); }
    int main() { sum<<<2000, 256, 1024>>>(); show<<<1, 1>>>(); cudaDeviceSynchronize(); })");
  for (int i = 0; i < 5; ++i) {
    const Outcome outcome = program.run("", "GPULAB_SIM_FAST=1");
    CHECK(outcome.output == "512000 512000 4000");
    CHECK(outcome.findings.empty());
  }
}

TEST_CASE("a fault on any worker is reported once, and ends the launch") {
  const Program program = Program::from_text(R"(
    __device__ int recurse(int n) { volatile int pad[64] = {}; return recurse(n + 1) + pad[n % 64]; }
    __global__ void fault(volatile int* out, char kind) {
      if (blockIdx.x < 500) return;
      if (kind == 'o') out[blockIdx.x] = 1;
      if (kind == 'd') while (out[0] == 0) {}
      if (kind == 's') out[1] = recurse(0);
    }
    int main(int, char** argv) {
      int* out;
      cudaMalloc(&out, 8);
      cudaMemset(out, 0, 8);
      fault<<<2000, 64>>>(out, argv[1][0]);
      return cudaDeviceSynchronize() != cudaSuccess;
    })");
  for (const std::string kind : {"out-of-bounds", "deadlock", "stack-overflow"}) {
    const Outcome outcome = program.run(kind, "GPULAB_SIM_FAST=1");
    INFO(kind, outcome.output);
    CHECK(outcome.status != 0);
    REQUIRE(outcome.findings.size() == 1);
    CHECK(outcome.findings[0]["kind"] == kind);
  }
}
