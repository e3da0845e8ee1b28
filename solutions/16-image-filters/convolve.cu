// Task 1: one thread for each pixel, and weights that all threads read from constant memory.
#include <gpulab/gpulab.hpp>

#include "image_filters.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: declare room for the weights in constant memory, and write a kernel in which each
//| // thread sums one window. A pixel outside the picture is the nearest one inside.
constexpr int block_width = 32;
constexpr int block_height = 8;

__constant__ int constant_weights[max_side * max_side];

__global__ void convolve_kernel(const std::uint8_t* in, std::uint8_t* out, int width, int height,
                                int radius, int divisor) {
  const int x = blockIdx.x * block_width + threadIdx.x;
  const int y = blockIdx.y * block_height + threadIdx.y;
  if (x >= width || y >= height) return;

  // All lanes of a warp want the same weight at the same time, so one read serves them all.
  int sum = 0;
  int tap = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    const std::uint8_t* row = in + min(max(y + dy, 0), height - 1) * width;
    for (int dx = -radius; dx <= radius; ++dx) {
      sum += constant_weights[tap++] * row[min(max(x + dx, 0), width - 1)];
    }
  }
  const int level = (sum + divisor / 2) / divisor;
  out[y * width + x] = min(max(level, 0), 255);
}
// END SOLUTION

}  // namespace

void convolve(const std::uint8_t* in, std::uint8_t* out, int width, int height, const int* weights,
              int radius, int divisor) {
  // BEGIN SOLUTION
  //| // TODO: send the weights to the device, and launch the kernel. Delete the next line.
  //| gpulab::not_started();
  if (width == 0 || height == 0) return;
  const int side = 2 * radius + 1;
  gpulab::check(cudaMemcpyToSymbol(constant_weights, weights, side * side * sizeof(int)));

  const dim3 block(block_width, block_height);
  const dim3 grid(gpulab::ceil_div(width, block.x), gpulab::ceil_div(height, block.y));
  convolve_kernel<<<grid, block>>>(in, out, width, height, radius, divisor);
  gpulab::check_launch();
  // END SOLUTION
}
