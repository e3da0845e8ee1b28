// The log-sum-exp of one long row, by many blocks in one launch. The last block to finish adds up.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cmath>
#include <cstdio>
#include <cuda/atomic>
#include <gpulab/gpulab.hpp>
#include <vector>

#include "log_add.cuh"

namespace cg = cooperative_groups;

/// A block is one warp. `finished` must start at 0.
__global__ void last_block_adds(const float* logs, int n, float* parts, unsigned* finished,
                                float* result) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  float total = -INFINITY;
  for (int i = blockIdx.x * 32 + threadIdx.x; i < n; i += gridDim.x * 32) {
    total = log_add(total, logs[i]);
  }
  total = cg::reduce(warp, total, log_add);
  if (warp.thread_rank() != 0) return;

  parts[blockIdx.x] = total;
  const cuda::atomic_ref<unsigned, cuda::thread_scope_device> counter(*finished);
  if (counter.fetch_add(1, cuda::memory_order_acq_rel) + 1 < gridDim.x) return;

  float all = parts[0];
  for (unsigned b = 1; b < gridDim.x; ++b) all = log_add(all, parts[b]);
  *result = all;
}

int main() {
  constexpr int n = 10'000;
  constexpr int blocks = 16;
  std::vector<float> host(n, -1000);
  for (int i = 0; i < n / 2; ++i) host[i] = -INFINITY;

  const gpulab::DeviceBuffer<float> logs(host);
  gpulab::DeviceBuffer<float> parts(blocks);
  gpulab::DeviceBuffer<unsigned> finished(std::vector<unsigned>{0});
  gpulab::DeviceBuffer<float> result(1);
  last_block_adds<<<blocks, 32>>>(logs.data(), n, parts.data(), finished.data(), result.data());
  gpulab::check_launch();

  const float found = result.to_vector()[0];
  std::printf("%.3f\n", found);
  return std::abs(found - (-1000 + std::log(n / 2.0))) < 1e-3 ? 0 : 1;
}
