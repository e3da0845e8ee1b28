// Task 2: a block loads its tile once, with a halo, and filters it across and then down.
#include <gpulab/gpulab.hpp>

#include "image_filters.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a __device__ function that loads a block's tile and its halo into shared memory,
//| // and a kernel for each filter. The sums across stay in shared memory, and are not rounded.
constexpr int block_width = 32;
constexpr int block_height = 8;
// The taller the tile, the smaller the halo's share. Each thread takes several of its rows.
constexpr int tile_width = block_width;
constexpr int tile_height = 32;

template <int Radius>
using Tile = std::uint8_t[tile_height + 2 * Radius][tile_width + 2 * Radius];

/// Every thread of the block must call this. tile[Radius][Radius] is the block's first pixel.
template <int Radius>
__device__ void load_tile(Tile<Radius>& tile, const std::uint8_t* in, int width, int height) {
  const int left = blockIdx.x * tile_width - Radius;
  const int top = blockIdx.y * tile_height - Radius;
  for (int row = threadIdx.y; row < tile_height + 2 * Radius; row += block_height) {
    const int y = min(max(top + row, 0), height - 1);
    for (int column = threadIdx.x; column < tile_width + 2 * Radius; column += block_width) {
      tile[row][column] = in[y * width + min(max(left + column, 0), width - 1)];
    }
  }
  __syncthreads();  // or a thread could read a pixel that its neighbour has yet to load
}

/// The sum of value(0) to value(2 Radius), with binomial weights. The compiler works those out.
template <int Radius, typename Value>
__device__ int binomial_sum(Value value) {
  int sum = 0;
  int weight = 1;
#pragma unroll
  for (int k = 0; k <= 2 * Radius; ++k) {
    sum += weight * value(k);
    weight = weight * (2 * Radius - k) / (k + 1);
  }
  return sum;
}

template <int Radius>
__global__ void separable_gaussian(const std::uint8_t* in, std::uint8_t* out, int width,
                                   int height) {
  __shared__ Tile<Radius> tile;
  __shared__ int across[tile_height + 2 * Radius][tile_width];
  load_tile<Radius>(tile, in, width, height);

  const int column = threadIdx.x;
  for (int row = threadIdx.y; row < tile_height + 2 * Radius; row += block_height) {
    across[row][column] = binomial_sum<Radius>([&](int k) { return tile[row][column + k]; });
  }
  __syncthreads();  // or the pass down could read a sum that another warp has yet to store

  constexpr int divisor = 1 << 4 * Radius;
  const int x = blockIdx.x * tile_width + column;
  for (int row = threadIdx.y; row < tile_height; row += block_height) {
    const int y = blockIdx.y * tile_height + row;
    const int sum = binomial_sum<Radius>([&](int k) { return across[row + k][column]; });
    if (x < width && y < height) out[y * width + x] = (sum + divisor / 2) / divisor;
  }
}

/// With three taps, a second pass would cost more than it saves.
__global__ void separable_sobel(const std::uint8_t* in, std::uint8_t* out, int width, int height) {
  __shared__ Tile<1> tile;
  load_tile<1>(tile, in, width, height);

  const int column = threadIdx.x;
  const int x = blockIdx.x * tile_width + column;
  for (int row = threadIdx.y; row < tile_height; row += block_height) {
    const int y = blockIdx.y * tile_height + row;
    const int gx =
        binomial_sum<1>([&](int k) { return tile[row + k][column + 2] - tile[row + k][column]; });
    const int gy =
        binomial_sum<1>([&](int k) { return tile[row + 2][column + k] - tile[row][column + k]; });
    if (x < width && y < height) out[y * width + x] = min(abs(gx) + abs(gy), 255);
  }
}

template <typename Kernel>
void launch(Kernel kernel, const std::uint8_t* in, std::uint8_t* out, int width, int height) {
  if (width == 0 || height == 0) return;
  const dim3 grid(gpulab::ceil_div(width, tile_width), gpulab::ceil_div(height, tile_height));
  kernel<<<grid, dim3(block_width, block_height)>>>(in, out, width, height);
  gpulab::check_launch();
}
// END SOLUTION

}  // namespace

void gaussian(const std::uint8_t* in, std::uint8_t* out, int width, int height, int radius) {
  // BEGIN SOLUTION
  //| // TODO: launch one kernel that makes both passes. Delete the next line.
  //| gpulab::not_started();
  if (radius == 1) launch(separable_gaussian<1>, in, out, width, height);
  if (radius == 2) launch(separable_gaussian<2>, in, out, width, height);
  if (radius == 3) launch(separable_gaussian<3>, in, out, width, height);
  if (radius == 4) launch(separable_gaussian<4>, in, out, width, height);
  // END SOLUTION
}

void sobel(const std::uint8_t* in, std::uint8_t* out, int width, int height) {
  // BEGIN SOLUTION
  //| // TODO: launch one kernel that finds both gradients. Delete the next line.
  //| gpulab::not_started();
  launch(separable_sobel, in, out, width, height);
  // END SOLUTION
}
