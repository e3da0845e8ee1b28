// Rounds the pointer up to a boundary, and reads each member of a float4 through it. nvcc merges
// the four loads.
#include <cstdint>
#include <gpulab/gpulab.hpp>

#include "reductions.hpp"

namespace {

__global__ void add_up(const float* values, int n, float* result) {
  const auto* quads = reinterpret_cast<const float4*>(
      (reinterpret_cast<std::uintptr_t>(values) + 15) & ~std::uintptr_t{15});
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int i = thread; i < n / 4; i += gridDim.x * blockDim.x) {
    sum += quads[i].x + quads[i].y + quads[i].z + quads[i].w;
  }
  if (thread < n % 4) sum += values[n - 1 - thread];
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0u, sum, distance);
  if (threadIdx.x % 32 == 0) atomicAdd(result, sum);
}

}  // namespace

void sum_fast(const float* values, int n, float* result) {
  gpulab::check(cudaMemset(result, 0, sizeof(float)));
  add_up<<<64, 256>>>(values, n, result);
  gpulab::check_launch();
}
