// Task 3: ldmatrix and mma.sync in place of WMMA. Each lane now names its own row, so the tiles can
// be swizzled, and it knows which sums it holds, so they go straight to C.
#include <gpulab/ampere.hpp>
#include <gpulab/gpulab.hpp>

#include "tensor_cores.hpp"

namespace ptx = gpulab::ptx;

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel that copies K tiles of A and B to shared memory 16 bytes at a time, loads
//| // them with ldmatrix, and multiplies with mma.sync. ampere.hpp has the instructions. Get it right
//| // with plain row-major K tiles first, and then add the swizzle.
constexpr int tile_size = 128;  // a block computes a square of C with this side
constexpr int warp_tile = 64;   // and a warp a square with this one
constexpr int tile_depth = 64;  // how much of k is in shared memory at a time
constexpr int chunk = 8;        // halves in 16 bytes

constexpr int warps_across = tile_size / warp_tile;
constexpr int block_threads = 32 * warps_across * warps_across;

// Eight rows of one column of chunks would share four banks. The swizzle moves each to other banks.
template <int height, int width>
struct SwizzledKTile {
  static_assert(width % (8 * chunk) == 0);
  alignas(16) half values[height][width];

  __device__ half* chunk_at(int row, int col) { return &values[row][col ^ (row % 8 * chunk)]; }

  // The block copies the window of a matrix that starts at (top, left), with zeros past the edges.
  __device__ void copy_window(const half* matrix, int rows, int cols, int top, int left) {
#pragma unroll
    for (int first = 0; first < height * width; first += block_threads * chunk) {
      const int y = (first + threadIdx.x * chunk) / width;
      const int x = (first + threadIdx.x * chunk) % width;
      uint4 bits = {};
      if (top + y < rows && left + x < cols) {
        bits = *reinterpret_cast<const uint4*>(&matrix[(top + y) * cols + left + x]);
      }
      *reinterpret_cast<uint4*>(chunk_at(y, x)) = bits;
    }
  }
};

__global__ void __launch_bounds__(block_threads, 2)
    gemm_mma_kernel(const half* a, const half* b, float* c, int m, int n, int k) {
  __shared__ SwizzledKTile<tile_size, tile_depth> a_tile;
  __shared__ SwizzledKTile<tile_depth, tile_size> b_tile;
  const int top = blockIdx.y * tile_size;
  const int left = blockIdx.x * tile_size;
  const int lane = threadIdx.x % 32;
  const int warp_top = threadIdx.x / 32 / warps_across * warp_tile;
  const int warp_left = threadIdx.x / 32 % warps_across * warp_tile;

  // ldmatrix takes a 16 x 16 square as its top left, bottom left, top right and bottom right.
  const int lane_row = lane % 16;
  const int lane_col = lane / 16 * chunk;

  float sums[warp_tile / 16][warp_tile / 8][4] = {};
  for (int start = 0; start < k; start += tile_depth) {
    a_tile.copy_window(a, m, k, top, start);
    b_tile.copy_window(b, k, n, start, left);
    __syncthreads();  // or a warp could read a chunk that has not arrived

#pragma unroll
    for (int d = 0; d < tile_depth; d += 16) {
      unsigned from_a[warp_tile / 16][4];
      unsigned from_b[warp_tile / 16][4];
#pragma unroll
      for (int i = 0; i < warp_tile / 16; ++i) {
        ptx::ldmatrix_x4(from_a[i], a_tile.chunk_at(warp_top + 16 * i + lane_row, d + lane_col));
        ptx::ldmatrix_x4_trans(from_b[i],
                               b_tile.chunk_at(d + lane_row, warp_left + 16 * i + lane_col));
      }
#pragma unroll
      for (int i = 0; i < warp_tile / 16; ++i) {
#pragma unroll
        for (int j = 0; j < warp_tile / 16; ++j) {
          ptx::mma_m16n8k16(sums[i][2 * j], from_a[i], from_b[j][0], from_b[j][1]);
          ptx::mma_m16n8k16(sums[i][2 * j + 1], from_a[i], from_b[j][2], from_b[j][3]);
        }
      }
    }
    __syncthreads();  // or the next K tiles could overwrite these while they are being read
  }

  // A lane holds two neighbours in a row, and the two that lie eight rows below them.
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

void gemm_mma(const half* a, const half* b, float* c, int m, int n, int k) {
  // BEGIN SOLUTION
  //| // TODO: launch a block for each tile of C. Delete the next line.
  //| gpulab::not_started();
  if (m == 0 || n == 0) return;
  const dim3 grid(gpulab::ceil_div(n, tile_size), gpulab::ceil_div(m, tile_size));
  gemm_mma_kernel<<<grid, block_threads>>>(a, b, c, m, n, k);
  gpulab::check_launch();
  // END SOLUTION
}
