// Challenge: larger tiles, many loads under way in each thread, and blocks in an order that suits
// the memory.
#include <cstddef>
#include <gpulab/gpulab.hpp>

#include "memory_access.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: start from your conflict-free kernel. Give each thread more elements, and let it ask
//| // for them all before it uses any. A side may now be too long for gridDim.y.
constexpr int tile_size = 64;
constexpr int block_size = 512;
constexpr int rows_per_sweep = block_size / tile_size;
constexpr int sweeps = tile_size / rows_per_sweep;

__global__ void __launch_bounds__(block_size)
    transpose_fast_kernel(const float* __restrict__ in, float* __restrict__ out, int rows,
                          int cols) {
  // The spare column puts the elements of a tile's column in different banks.
  __shared__ float tile[tile_size][tile_size + 1];

  // Consecutive blocks go down a column of tiles, so together they write long runs of `out`.
  const int tiles_down = gpulab::ceil_div(rows, tile_size);
  const int first_row = blockIdx.x % tiles_down * tile_size;
  const int first_col = blockIdx.x / tiles_down * tile_size;
  const int rows_left = rows - first_row;
  const int cols_left = cols - first_col;
  in += std::size_t(first_row) * cols + first_col;
  out += std::size_t(first_col) * rows + first_row;

  // All of a thread's loads are on their way before it waits for the first.
  const int x = threadIdx.x % tile_size;
  const int first_y = threadIdx.x / tile_size;
  float loaded[sweeps];
#pragma unroll
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    const int y = first_y + sweep * rows_per_sweep;
    loaded[sweep] = y < rows_left && x < cols_left ? in[std::size_t(y) * cols + x] : 0.0f;
  }
#pragma unroll
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    tile[first_y + sweep * rows_per_sweep][x] = loaded[sweep];
  }
  __syncthreads();  // or a warp could read a column that other warps are still filling

#pragma unroll
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    const int y = first_y + sweep * rows_per_sweep;
    if (y < cols_left && x < rows_left) out[std::size_t(y) * rows + x] = tile[x][y];
  }
}
// END SOLUTION

}  // namespace

void transpose_fast(const float* in, float* out, int rows, int cols) {
  // BEGIN SOLUTION
  //| // TODO: launch a block for each tile. Delete the next line.
  //| gpulab::not_started();
  if (rows == 0 || cols == 0) return;
  const int tiles = gpulab::ceil_div(rows, tile_size) * gpulab::ceil_div(cols, tile_size);
  transpose_fast_kernel<<<tiles, block_size>>>(in, out, rows, cols);
  gpulab::check_launch();
  // END SOLUTION
}
