// Many warps share a long row. Each merges its pair into the row's with a compare-and-swap, and a
// second launch has a thread for each weight.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cuda/atomic>
#include <gpulab/gpulab.hpp>

#include "attention.hpp"

namespace cg = cooperative_groups;

constexpr int chunk = 1024;

/// All zero bytes stand for no scores.
struct alignas(8) Pair {
  float top;
  float total;
};

__device__ Pair join(Pair a, Pair b) {
  if (a.total == 0) return b;
  if (b.total == 0) return a;
  if (a.top < b.top) return {b.top, b.total + a.total * expf(a.top - b.top)};
  return {a.top, a.total + b.total * expf(b.top - a.top)};
}

__global__ void join_chunks(const float* scores, Pair* pairs, int cols) {
  const int end = min(cols, static_cast<int>(blockIdx.y + 1) * chunk);
  Pair mine = {};
  for (int c = blockIdx.y * chunk + threadIdx.x; c < end; c += 32) {
    const float x = scores[blockIdx.x * cols + c];
    if (x != -INFINITY) mine = join(mine, {x, 1});
  }
  mine = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), mine, join);
  if (threadIdx.x != 0) return;
  const cuda::atomic_ref<Pair, cuda::thread_scope_device> row(pairs[blockIdx.x]);
  Pair seen = row.load(cuda::memory_order_relaxed);
  while (!row.compare_exchange_weak(seen, join(seen, mine), cuda::memory_order_relaxed)) {
  }
}

__global__ void weigh(const float* scores, const Pair* pairs, float* weights, int n, int cols) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const Pair row = pairs[i / cols];
  const float x = scores[i];
  weights[i] = row.total == 0 ? 0 : expf(x - row.top) / row.total;
}

void softmax_online(const float* scores, float* weights, int rows, int cols) {
  const int n = rows * cols;
  if (n == 0) return;
  gpulab::ScratchBuffer<Pair> pairs(rows);
  gpulab::check(cudaMemset(pairs.data(), 0, rows * sizeof(Pair)));
  join_chunks<<<dim3(rows, (cols + chunk - 1) / chunk), 32>>>(scores, pairs.data(), cols);
  weigh<<<(n + 255) / 256, 256>>>(scores, pairs.data(), weights, n, cols);
}
