// Task 2: a block fetches tiles of A and B once, and all its threads use them.
#include <gpulab/gpulab.hpp>

#include "matmul.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which a block computes one tile of C. It walks along k, and at each
//| // stop copies a tile of A and a tile of B into shared memory and multiplies those.
constexpr int tile_size = 32;

__global__ void __launch_bounds__(tile_size* tile_size)
    matmul_tiled_kernel(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[tile_size][tile_size];
  __shared__ float b_tile[tile_size][tile_size];
  const int y = threadIdx.y;
  const int x = threadIdx.x;
  const int row = blockIdx.y * tile_size + y;
  const int col = blockIdx.x * tile_size + x;

  // A thread outside C stays: it has elements to fetch for the others.
  float sum = 0;
  for (int start = 0; start < k; start += tile_size) {
    // Past an edge the tiles hold zeros, which add nothing.
    a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
    b_tile[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0.0f;
    __syncthreads();  // or a thread could read an element that has not arrived

    for (int d = 0; d < tile_size; ++d) sum += a_tile[y][d] * b_tile[d][x];
    __syncthreads();  // or the next tiles could overwrite these while they are being read
  }
  if (row < m && col < n) c[row * n + col] = sum;
}
// END SOLUTION

}  // namespace

void matmul_tiled(const float* a, const float* b, float* c, int m, int n, int k) {
  // BEGIN SOLUTION
  //| // TODO: launch a block for each tile of C. Delete the next line.
  //| gpulab::not_started();
  if (m == 0 || n == 0) return;
  const dim3 block(tile_size, tile_size);
  const dim3 grid(gpulab::ceil_div(n, tile_size), gpulab::ceil_div(m, tile_size));
  matmul_tiled_kernel<<<grid, block>>>(a, b, c, m, n, k);
  gpulab::check_launch();
  // END SOLUTION
}
