// Task 4: loads move four floats at a time, and the K tiles need few barriers.
#include <cstdint>
#include <gpulab/gpulab.hpp>

#include "matmul.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: start from task 3. Read global and shared memory in whole float4 values, with single
//| // floats for a matrix whose rows are not aligned. Then save barriers: for example, keep two
//| // K tiles in shared memory, and fill one while you multiply the other.
constexpr int tile_size = 128;
constexpr int thread_tile_size = 8;
constexpr int tile_depth = 8;

constexpr int threads_across = tile_size / thread_tile_size;
constexpr int block_threads = threads_across * threads_across;
static_assert(tile_size * tile_depth == 4 * block_threads,
              "a thread fetches one float4 of A and one of B");

// A float4 holds four neighbours in a row. If the rows are aligned, every float4 is too, and none
// straddles the end of a row.
bool has_aligned_rows(const float* matrix, int cols) {
  return reinterpret_cast<std::uintptr_t>(matrix) % sizeof(float4) == 0 && cols % 4 == 0;
}

// The float4 that starts at (row, col), with zeros past the edges.
template <bool aligned>
__device__ float4 fetch_vector(const float* matrix, int rows, int cols, int row, int col) {
  if (row >= rows || col >= cols) return make_float4(0, 0, 0, 0);
  const float* from = matrix + row * cols + col;
  if (aligned) return *reinterpret_cast<const float4*>(from);
  return make_float4(from[0], col + 1 < cols ? from[1] : 0.0f, col + 2 < cols ? from[2] : 0.0f,
                     col + 3 < cols ? from[3] : 0.0f);
}

// A is stored transposed, so that one load brings four of a thread tile's rows. The padding spreads
// the transposing stores over the banks.
struct alignas(16) KTile {
  float a[tile_depth][tile_size + 4];
  float b[tile_depth][tile_size];
};

// Where a thread's i-th row or column lies in the tile. Thread tiles interleave as in task 3, but
// by whole float4 values.
__device__ int in_tile(int thread, int i) { return (i / 4 * threads_across + thread) * 4 + i % 4; }

__device__ void load_fragment(const float* line, int thread, float (&fragment)[thread_tile_size]) {
#pragma unroll
  for (int i = 0; i < thread_tile_size; i += 4) {
    const float4 vector = *reinterpret_cast<const float4*>(line + in_tile(thread, i));
    fragment[i] = vector.x;
    fragment[i + 1] = vector.y;
    fragment[i + 2] = vector.z;
    fragment[i + 3] = vector.w;
  }
}

template <bool aligned>
__global__ void __launch_bounds__(block_threads, 2)
    matmul_prefetch_kernel(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ KTile k_tiles[2];
  const int top = blockIdx.y * tile_size;
  const int left = blockIdx.x * tile_size;
  const int y = threadIdx.x / threads_across;
  const int x = threadIdx.x % threads_across;

  // Which float4 of each K tile this thread brings in. It travels through registers in two moves.
  const int a_row = threadIdx.x * 4 / tile_depth;
  const int a_col = threadIdx.x * 4 % tile_depth;
  const int b_row = threadIdx.x * 4 / tile_size;
  const int b_col = threadIdx.x * 4 % tile_size;
  float4 a_vector;
  float4 b_vector;
  const auto fetch_k_tile = [&](int start) {
    a_vector = fetch_vector<aligned>(a, m, k, top + a_row, start + a_col);
    b_vector = fetch_vector<aligned>(b, k, n, start + b_row, left + b_col);
  };
  const auto store_k_tile = [&](KTile& k_tile) {
    k_tile.a[a_col][a_row] = a_vector.x;
    k_tile.a[a_col + 1][a_row] = a_vector.y;
    k_tile.a[a_col + 2][a_row] = a_vector.z;
    k_tile.a[a_col + 3][a_row] = a_vector.w;
    *reinterpret_cast<float4*>(&k_tile.b[b_row][b_col]) = b_vector;
  };

  float sums[thread_tile_size][thread_tile_size] = {};
  fetch_k_tile(0);
  for (int start = 0; start < k; start += tile_depth) {
    // One barrier is enough. This buffer was last read two rounds ago, and the barrier of the
    // round between has seen those reads out.
    KTile& k_tile = k_tiles[start / tile_depth % 2];
    store_k_tile(k_tile);
    __syncthreads();  // or a thread could read an element that has not arrived

    fetch_k_tile(start + tile_depth);  // nothing waits for this until the next round
#pragma unroll
    for (int d = 0; d < tile_depth; ++d) {
      float from_a[thread_tile_size];
      float from_b[thread_tile_size];
      load_fragment(k_tile.a[d], y, from_a);
      load_fragment(k_tile.b[d], x, from_b);
#pragma unroll
      for (int i = 0; i < thread_tile_size; ++i) {
#pragma unroll
        for (int j = 0; j < thread_tile_size; ++j) sums[i][j] += from_a[i] * from_b[j];
      }
    }
  }

#pragma unroll
  for (int i = 0; i < thread_tile_size; ++i) {
#pragma unroll
    for (int j = 0; j < thread_tile_size; ++j) {
      const int row = top + in_tile(y, i);
      const int col = left + in_tile(x, j);
      if (row < m && col < n) c[row * n + col] = sums[i][j];
    }
  }
}
// END SOLUTION

}  // namespace

void matmul_prefetch(const float* a, const float* b, float* c, int m, int n, int k) {
  // BEGIN SOLUTION
  //| // TODO: find out whether float4 loads are safe, and launch. Delete the next line.
  //| gpulab::not_started();
  if (m == 0 || n == 0) return;
  const dim3 grid(gpulab::ceil_div(n, tile_size), gpulab::ceil_div(m, tile_size));
  if (has_aligned_rows(a, k) && has_aligned_rows(b, n)) {
    matmul_prefetch_kernel<true><<<grid, block_threads>>>(a, b, c, m, n, k);
  } else {
    matmul_prefetch_kernel<false><<<grid, block_threads>>>(a, b, c, m, n, k);
  }
  gpulab::check_launch();
  // END SOLUTION
}
