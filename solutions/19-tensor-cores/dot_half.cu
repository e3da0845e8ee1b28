// Task 1: store in half, and compute in float.
#include <gpulab/gpulab.hpp>

#include "tensor_cores.hpp"

// BEGIN SOLUTION
//| // Headers of your own can go here.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <algorithm>
#include <cuda/atomic>

namespace cg = cooperative_groups;  // Lecture 20 explains these, and cuda::atomic_ref.
// END SOLUTION

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel that loads two halves at a time, as a half2. Convert them to float before
//| // you multiply. Add up each warp's or block's sums before you add them to *result.
constexpr int block_size = 1024;
constexpr int blocks_per_multiprocessor = 2;

__global__ void dot_half_kernel(const half* x, const half* y, float* result, int n) {
  const auto* x_pairs = reinterpret_cast<const half2*>(x);
  const auto* y_pairs = reinterpret_cast<const half2*>(y);
  const int first = blockIdx.x * block_size + threadIdx.x;

  // A product of two halves has 22 bits, so as a float it is exact.
  float sum = 0;
#pragma unroll 4
  for (int i = first; i < n / 2; i += gridDim.x * block_size) {
    const float2 from_x = __half22float2(x_pairs[i]);
    const float2 from_y = __half22float2(y_pairs[i]);
    sum += from_x.x * from_y.x + from_x.y * from_y.y;
  }
  if (first == 0 && n % 2 == 1) sum += __half2float(x[n - 1]) * __half2float(y[n - 1]);

  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  sum = cg::reduce(warp, sum, cg::plus<float>());
  if (warp.thread_rank() == 0) {
    cuda::atomic_ref<float, cuda::thread_scope_device> total(*result);
    total.fetch_add(sum, cuda::memory_order_relaxed);
  }
}
// END SOLUTION

}  // namespace

void dot_half(const half* x, const half* y, float* result, int n) {
  // BEGIN SOLUTION
  //| // TODO: clear *result, and launch the kernel. Delete the next line.
  //| gpulab::not_started();
  gpulab::check(cudaMemsetAsync(result, 0, sizeof(float)));
  const int most_blocks = blocks_per_multiprocessor * gpulab::multiprocessor_count();
  const int blocks = std::min(n / 2 / block_size + 1, most_blocks);
  dot_half_kernel<<<blocks, block_size>>>(x, y, result, n);
  gpulab::check_launch();
  // END SOLUTION
}
