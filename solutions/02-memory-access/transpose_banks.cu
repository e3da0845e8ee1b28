// Task 4: the tile is laid out so that neither its rows nor its columns have bank conflicts.
#include <gpulab/gpulab.hpp>

#include "memory_access.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: start from your tiled kernel. Find the access in which the lanes of a warp queue for
//| // one bank, and change the tile's layout so that they do not.
constexpr int tile_size = 32;
constexpr int block_height = 8;  // so each thread moves four elements

__global__ void transpose_banks_kernel(const float* in, float* out, int rows, int cols) {
  // The spare column starts each row one bank further on, so a column spans all 32 banks.
  __shared__ float tile[tile_size][tile_size + 1];
  const int first_row = blockIdx.y * tile_size;
  const int first_col = blockIdx.x * tile_size;
  const int x = threadIdx.x;

  // A warp reads along a row of `in`, and fills a row of the tile.
  for (int y = threadIdx.y; y < tile_size; y += block_height) {
    const int row = first_row + y;
    const int col = first_col + x;
    if (row < rows && col < cols) tile[y][x] = in[row * cols + col];
  }
  __syncthreads();  // or a warp could read a column that other warps are still filling

  // A warp reads down a column of the tile, and writes along a row of `out`.
  for (int y = threadIdx.y; y < tile_size; y += block_height) {
    const int row = first_row + x;
    const int col = first_col + y;
    if (row < rows && col < cols) out[col * rows + row] = tile[x][y];
  }
}
// END SOLUTION

}  // namespace

void transpose_banks(const float* in, float* out, int rows, int cols) {
  // BEGIN SOLUTION
  //| // TODO: launch a block for each tile. Delete the next line.
  //| gpulab::not_started();
  if (rows == 0 || cols == 0) return;
  const dim3 block(tile_size, block_height);
  const dim3 grid(gpulab::ceil_div(cols, tile_size), gpulab::ceil_div(rows, tile_size));
  transpose_banks_kernel<<<grid, block>>>(in, out, rows, cols);
  gpulab::check_launch();
  // END SOLUTION
}
