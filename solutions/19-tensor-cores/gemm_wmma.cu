// Task 2: each warp multiplies 16 x 16 fragments, which it loads from shared tiles.
#include <mma.h>

#include <gpulab/gpulab.hpp>

#include "tensor_cores.hpp"

namespace wmma = nvcuda::wmma;

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which a block copies K tiles of A and B to shared memory, with zeros
//| // past the edges, and its warps multiply fragments of them. A fragment is stored whole, so the
//| // sums must pass through shared memory too, at least at the edges of C.
constexpr int side = 16;        // of a fragment
constexpr int tile_size = 128;  // a block computes a square of C with this side
constexpr int warp_rows = 64;   // and a warp so many rows
constexpr int warp_cols = 32;   // and columns of it
constexpr int tile_depth = 32;  // how much of k is in shared memory at a time
constexpr int padding = 8;      // moves each row four banks on, and keeps it aligned

constexpr int warps_across = tile_size / warp_cols;
constexpr int warps = tile_size / warp_rows * warps_across;
constexpr int block_threads = 32 * warps;

using FragmentA = wmma::fragment<wmma::matrix_a, side, side, side, half, wmma::row_major>;
using FragmentB = wmma::fragment<wmma::matrix_b, side, side, side, half, wmma::row_major>;
using Sums = wmma::fragment<wmma::accumulator, side, side, side, float>;

// The block copies the window of a matrix that starts at (top, left), with zeros past the edges.
template <int height, int padded_width>
__device__ void copy_window(half (&window)[height][padded_width], const half* matrix, int rows,
                            int cols, int top, int left) {
  constexpr int width = padded_width - padding;
#pragma unroll
  for (int first = 0; first < height * width; first += block_threads) {
    const int y = (first + threadIdx.x) / width;
    const int x = (first + threadIdx.x) % width;
    const bool inside = top + y < rows && left + x < cols;
    window[y][x] = inside ? matrix[(top + y) * cols + left + x] : __float2half(0);
  }
}

// A warp stores those of its sums that lie inside C. `scratch` is its own.
__device__ void store_sums(const Sums& sums, float* scratch, float* c, int m, int n, int top,
                           int left) {
  wmma::store_matrix_sync(scratch, sums, side, wmma::mem_row_major);
  __syncwarp();  // or a lane could read an element that another has yet to store
  for (int i = threadIdx.x % 32; i < side * side; i += 32) {
    const int row = top + i / side;
    const int col = left + i % side;
    if (row < m && col < n) c[row * n + col] = scratch[i];
  }
  __syncwarp();  // or the next fragment could overwrite this one while it is being read
}

__global__ void __launch_bounds__(block_threads, 2)
    gemm_wmma_kernel(const half* a, const half* b, float* c, int m, int n, int k) {
  __shared__ __align__(32) half a_tile[tile_size][tile_depth + padding];
  __shared__ __align__(32) half b_tile[tile_depth][tile_size + padding];
  __shared__ __align__(32) float scratch[warps][side * side];
  const int top = blockIdx.y * tile_size;
  const int left = blockIdx.x * tile_size;
  const int warp = threadIdx.x / 32;
  const int warp_top = warp / warps_across * warp_rows;
  const int warp_left = warp % warps_across * warp_cols;

  Sums sums[warp_rows / side][warp_cols / side];
  for (auto& row : sums) {
    for (Sums& fragment : row) wmma::fill_fragment(fragment, 0);
  }

  for (int start = 0; start < k; start += tile_depth) {
    copy_window(a_tile, a, m, k, top, start);
    copy_window(b_tile, b, k, n, start, left);
    __syncthreads();  // or a warp could read an element that has not arrived

#pragma unroll
    for (int d = 0; d < tile_depth; d += side) {
      FragmentB from_b[warp_cols / side];
#pragma unroll
      for (int j = 0; j < warp_cols / side; ++j) {
        wmma::load_matrix_sync(from_b[j], &b_tile[d][warp_left + j * side], tile_size + padding);
      }
#pragma unroll
      for (int i = 0; i < warp_rows / side; ++i) {
        FragmentA from_a;
        wmma::load_matrix_sync(from_a, &a_tile[warp_top + i * side][d], tile_depth + padding);
#pragma unroll
        for (int j = 0; j < warp_cols / side; ++j) {
          wmma::mma_sync(sums[i][j], from_a, from_b[j], sums[i][j]);
        }
      }
    }
    __syncthreads();  // or the next K tiles could overwrite these while they are being read
  }

#pragma unroll
  for (int i = 0; i < warp_rows / side; ++i) {
#pragma unroll
    for (int j = 0; j < warp_cols / side; ++j) {
      store_sums(sums[i][j], scratch[warp], c, m, n, top + warp_top + i * side,
                 left + warp_left + j * side);
    }
  }
}
// END SOLUTION

}  // namespace

void gemm_wmma(const half* a, const half* b, float* c, int m, int n, int k) {
  // BEGIN SOLUTION
  //| // TODO: launch a block for each tile of C. Delete the next line.
  //| gpulab::not_started();
  if (m == 0 || n == 0) return;
  const dim3 grid(gpulab::ceil_div(n, tile_size), gpulab::ceil_div(m, tile_size));
  gemm_wmma_kernel<<<grid, block_threads>>>(a, b, c, m, n, k);
  gpulab::check_launch();
  // END SOLUTION
}
