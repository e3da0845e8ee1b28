// Task 3, register tiling: each thread computes a thread tile of C, and so uses each value that it
// loads several times.
#include <gpulab/gpulab.hpp>

#include "matmul.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which a thread keeps a small tile of sums, 4 x 4 or more, in a local
//| // array. For each step along k it copies a few values of A and of B from shared memory into
//| // local variables, and multiplies each of the first by each of the second.
constexpr int tile_size = 128;       // a block computes a square of C with this side
constexpr int thread_tile_size = 8;  // and a thread this many of its rows and columns
constexpr int tile_depth = 8;        // how much of k is in shared memory at a time

constexpr int threads_across = tile_size / thread_tile_size;
constexpr int block_threads = threads_across * threads_across;

// The block copies the window of a matrix that starts at (top, left), with zeros past the edges.
template <int height, int width>
__device__ void copy_window(float (&window)[height][width], const float* matrix, int rows, int cols,
                            int top, int left) {
  static_assert(height * width % block_threads == 0);
#pragma unroll
  for (int first = 0; first < height * width; first += block_threads) {
    const int y = (first + threadIdx.x) / width;
    const int x = (first + threadIdx.x) % width;
    const bool inside = top + y < rows && left + x < cols;
    window[y][x] = inside ? matrix[(top + y) * cols + left + x] : 0.0f;
  }
}

__global__ void __launch_bounds__(block_threads, 2)
    matmul_registers_kernel(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[tile_size][tile_depth];
  __shared__ float b_tile[tile_depth][tile_size];
  const int top = blockIdx.y * tile_size;
  const int left = blockIdx.x * tile_size;

  // Thread tiles interleave: neighbouring threads own neighbouring columns. So their reads of
  // b_tile fall into different banks, and their stores to C coalesce.
  const int y = threadIdx.x / threads_across;
  const int x = threadIdx.x % threads_across;
  const auto own_row = [&](int i) { return y + i * threads_across; };
  const auto own_col = [&](int j) { return x + j * threads_across; };

  // Loops over the thread tile are unrolled, so that every index is a constant and it stays in
  // registers.
  float sums[thread_tile_size][thread_tile_size] = {};
  for (int start = 0; start < k; start += tile_depth) {
    copy_window(a_tile, a, m, k, top, start);
    copy_window(b_tile, b, k, n, start, left);
    __syncthreads();  // or a thread could read an element that has not arrived

    for (int d = 0; d < tile_depth; ++d) {
      float from_a[thread_tile_size];
      float from_b[thread_tile_size];
#pragma unroll
      for (int i = 0; i < thread_tile_size; ++i) {
        from_a[i] = a_tile[own_row(i)][d];
        from_b[i] = b_tile[d][own_col(i)];
      }
#pragma unroll
      for (int i = 0; i < thread_tile_size; ++i) {
#pragma unroll
        for (int j = 0; j < thread_tile_size; ++j) sums[i][j] += from_a[i] * from_b[j];
      }
    }
    __syncthreads();  // or the next K tiles could overwrite these while they are being read
  }

#pragma unroll
  for (int i = 0; i < thread_tile_size; ++i) {
#pragma unroll
    for (int j = 0; j < thread_tile_size; ++j) {
      const int row = top + own_row(i);
      const int col = left + own_col(j);
      if (row < m && col < n) c[row * n + col] = sums[i][j];
    }
  }
}
// END SOLUTION

}  // namespace

void matmul_registers(const float* a, const float* b, float* c, int m, int n, int k) {
  // BEGIN SOLUTION
  //| // TODO: launch a block for each tile of C. Delete the next line.
  //| gpulab::not_started();
  if (m == 0 || n == 0) return;
  const dim3 grid(gpulab::ceil_div(n, tile_size), gpulab::ceil_div(m, tile_size));
  matmul_registers_kernel<<<grid, block_threads>>>(a, b, c, m, n, k);
  gpulab::check_launch();
  // END SOLUTION
}
