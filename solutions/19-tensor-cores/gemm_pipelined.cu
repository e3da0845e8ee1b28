// Task 4: shared memory holds a ring of stages. While the warps multiply one, cp.async fills
// others.
#include <gpulab/ampere.hpp>
#include <gpulab/gpulab.hpp>

#include "tensor_cores.hpp"

namespace ptx = gpulab::ptx;

namespace {

// BEGIN SOLUTION
//| // TODO: start from task 3. Give it two or more stages, fill them with cp.async, and start each
//| // copy at least one round before its K tile is multiplied.
constexpr int tile_rows = 128;  // a block computes so many rows
constexpr int tile_cols = 256;  // and columns of C
constexpr int warp_tile = 64;   // and a warp a square with this side
constexpr int tile_depth = 32;  // how much of k one stage holds
constexpr int stages = 4;       // 96 KiB in all, which every card from 8.0 on allows
constexpr int chunk = 8;        // halves in 16 bytes

constexpr int warps_across = tile_cols / warp_tile;
constexpr int block_threads = 32 * (tile_rows / warp_tile) * warps_across;

template <int height, int width>
struct SwizzledKTile {
  alignas(16) half values[height * width];

  // As in task 3, but where rows are shorter than the 32 banks, those side by side move alike.
  __device__ half* chunk_at(int row, int col) {
    constexpr unsigned line = width < 64 ? 64 : width;
    const unsigned index = row * width + col;
    return &values[index ^ (index / line % 8 * chunk)];
  }

  // The block starts copying the window of a matrix at (top, left), with zeros past the edges.
  __device__ void start_copy(const half* matrix, int rows, int cols, int top, int left) {
    constexpr int rows_at_once = block_threads * chunk / width;
    const int x = threadIdx.x * chunk % width;
#pragma unroll
    for (int first = 0; first < height; first += rows_at_once) {
      const int y = first + threadIdx.x * chunk / width;
      const bool inside = top + y < rows && left + x < cols;
      ptx::cp_async_16(chunk_at(y, x), matrix + (top + y) * cols + left + x, inside);
    }
  }
};

struct Stage {
  SwizzledKTile<tile_rows, tile_depth> a;
  SwizzledKTile<tile_depth, tile_cols> b;
};

// What a warp needs of A and B for 16 steps along k.
struct Fragments {
  unsigned a[warp_tile / 16][4];
  unsigned b[warp_tile / 16][4];

  __device__ void load(Stage& stage, int warp_top, int warp_left, int d) {
    const int lane_row = threadIdx.x % 16;
    const int lane_col = threadIdx.x % 32 / 16 * chunk;
#pragma unroll
    for (int i = 0; i < warp_tile / 16; ++i) {
      ptx::ldmatrix_x4(a[i], stage.a.chunk_at(warp_top + 16 * i + lane_row, d + lane_col));
      ptx::ldmatrix_x4_trans(b[i], stage.b.chunk_at(d + lane_row, warp_left + 16 * i + lane_col));
    }
  }

  __device__ void add_product(float (&sums)[warp_tile / 16][warp_tile / 8][4]) const {
#pragma unroll
    for (int i = 0; i < warp_tile / 16; ++i) {
#pragma unroll
      for (int j = 0; j < warp_tile / 16; ++j) {
        ptx::mma_m16n8k16(sums[i][2 * j], a[i], b[j][0], b[j][1]);
        ptx::mma_m16n8k16(sums[i][2 * j + 1], a[i], b[j][2], b[j][3]);
      }
    }
  }
};

__global__ void __launch_bounds__(block_threads)
    gemm_pipelined_kernel(const half* a, const half* b, float* c, int m, int n, int k) {
  extern __shared__ Stage ring[];
  const int top = blockIdx.y * tile_rows;
  const int left = blockIdx.x * tile_cols;
  const int warp_top = threadIdx.x / 32 / warps_across * warp_tile;
  const int warp_left = threadIdx.x / 32 % warps_across * warp_tile;

  // K tiles past the end of k are all zeros. Each is still a group, so the waits below count right.
  const auto start_k_tile = [&](int k_tile) {
    Stage& stage = ring[k_tile % stages];
    stage.a.start_copy(a, m, k, top, k_tile * tile_depth);
    stage.b.start_copy(b, k, n, k_tile * tile_depth, left);
    ptx::cp_async_commit_group();
  };
  const auto wait_for_oldest_k_tile = [] {
    ptx::cp_async_wait_group<stages - 2>();
    __syncthreads();  // The others' copies are here too, and all have left the K tile before it.
  };

  for (int k_tile = 0; k_tile < stages - 1; ++k_tile) start_k_tile(k_tile);
  float sums[warp_tile / 16][warp_tile / 8][4] = {};
  wait_for_oldest_k_tile();

  // Registers are pipelined too: the next fragments are loaded before these are multiplied.
  Fragments next;
  next.load(ring[0], warp_top, warp_left, 0);
  for (int k_tile = 0; k_tile * tile_depth < k; ++k_tile) {
#pragma unroll
    for (int d = 0; d < tile_depth; d += 16) {
      const Fragments current = next;
      if (d + 16 < tile_depth) {
        next.load(ring[k_tile % stages], warp_top, warp_left, d + 16);
      } else {
        wait_for_oldest_k_tile();
        next.load(ring[(k_tile + 1) % stages], warp_top, warp_left, 0);
      }
      if (d == 0) start_k_tile(k_tile + stages - 1);
      current.add_product(sums);
    }
  }
  ptx::cp_async_wait_group<0>();  // The K tiles past the end may still be under way.

  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int i = 0; i < warp_tile / 16; ++i) {
#pragma unroll
    for (int j = 0; j < warp_tile / 8; ++j) {
      const int row = top + warp_top + 16 * i + lane / 4;
      const int col = left + warp_left + 8 * j + lane % 4 * 2;
      if (col >= n) continue;
      const float(&own)[4] = sums[i][j];
      if (row < m) *reinterpret_cast<float2*>(&c[row * n + col]) = {own[0], own[1]};
      if (row + 8 < m) *reinterpret_cast<float2*>(&c[(row + 8) * n + col]) = {own[2], own[3]};
    }
  }
}
// END SOLUTION

}  // namespace

void gemm_pipelined(const half* a, const half* b, float* c, int m, int n, int k) {
  // BEGIN SOLUTION
  //| // TODO: launch a block for each tile of C. Delete the next line.
  //| gpulab::not_started();
  if (m == 0 || n == 0) return;
  constexpr int shared_bytes = stages * sizeof(Stage);
  gpulab::check(cudaFuncSetAttribute(gemm_pipelined_kernel,
                                     cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
  const dim3 grid(gpulab::ceil_div(n, tile_cols), gpulab::ceil_div(m, tile_rows));
  gemm_pipelined_kernel<<<grid, block_threads, shared_bytes>>>(a, b, c, m, n, k);
  gpulab::check_launch();
  // END SOLUTION
}
