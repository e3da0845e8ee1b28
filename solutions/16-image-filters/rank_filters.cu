// Task 3: filters that pick one pixel of the window, by the same steps whatever the pixels are.
#include <gpulab/gpulab.hpp>

#include "image_filters.hpp"
#include "networks.cuh"

namespace {

/// The median of N = 9 or 25 values, which it may rearrange. A Value can only be copied, and given
/// to min(), max() and order(). The tests call it with Wires; a kernel can use ints.
template <typename Value, int N>
__device__ Value median_of(Value (&values)[N]) {
  // BEGIN SOLUTION
  //| // TODO: select the median. There is no need to sort all the values.
  //| return values[0];
  // Among N / 2 + 2 values, the least and the greatest cannot be the median of all N. Drop those
  // two, and the same holds for the rest with one newcomer.
#pragma unroll
  for (int round = 0; round < N / 2; ++round) {
    const int first = 2 * round;
    Value& least = values[first];
    Value& greatest = values[first + 1];
    order(least, greatest);
#pragma unroll
    for (int i = first + 2; i < N / 2 + 2 + round; ++i) {
      order(least, values[i]);
      order(values[i], greatest);
    }
  }
  return values[N - 1];
  // END SOLUTION
}

// BEGIN SOLUTION
//| // TODO: write kernels that read a pixel's window into a local array, and pick from it. One
//| // template can serve all the filters.
constexpr int block_width = 32;
constexpr int block_height = 8;

enum class Rank { least, middle, greatest };

template <int Radius, Rank Wanted>
__global__ void rank_filters_kernel(const std::uint8_t* in, std::uint8_t* out, int width,
                                    int height) {
  const int x = blockIdx.x * block_width + threadIdx.x;
  const int y = blockIdx.y * block_height + threadIdx.y;
  if (x >= width || y >= height) return;

  // Once the loops are unrolled, every index is a constant, and the window lives in registers.
  constexpr int side = 2 * Radius + 1;
  int window[side * side];
#pragma unroll
  for (int i = 0; i < side * side; ++i) {
    const int row = min(max(y + i / side - Radius, 0), height - 1);
    const int column = min(max(x + i % side - Radius, 0), width - 1);
    window[i] = in[row * width + column];
  }

  int picked = window[0];
  if constexpr (Wanted == Rank::middle) {
    picked = median_of(window);
  } else {
#pragma unroll
    for (const int pixel : window) {
      picked = Wanted == Rank::least ? min(picked, pixel) : max(picked, pixel);
    }
  }
  out[y * width + x] = picked;
}

template <int Radius, Rank Wanted>
void launch(const std::uint8_t* in, std::uint8_t* out, int width, int height) {
  if (width == 0 || height == 0) return;
  const dim3 block(block_width, block_height);
  const dim3 grid(gpulab::ceil_div(width, block.x), gpulab::ceil_div(height, block.y));
  rank_filters_kernel<Radius, Wanted><<<grid, block>>>(in, out, width, height);
  gpulab::check_launch();
}
// END SOLUTION

}  // namespace

void erode(const std::uint8_t* in, std::uint8_t* out, int width, int height) {
  // BEGIN SOLUTION
  //| // TODO: each pixel becomes the least of its 3x3 window. Delete the next line.
  //| gpulab::not_started();
  launch<1, Rank::least>(in, out, width, height);
  // END SOLUTION
}

void dilate(const std::uint8_t* in, std::uint8_t* out, int width, int height) {
  // BEGIN SOLUTION
  //| // TODO: each pixel becomes the greatest of its 3x3 window. Delete the next line.
  //| gpulab::not_started();
  launch<1, Rank::greatest>(in, out, width, height);
  // END SOLUTION
}

void median(const std::uint8_t* in, std::uint8_t* out, int width, int height, int radius) {
  // BEGIN SOLUTION
  //| // TODO: each pixel becomes the median of its window. Delete the next line.
  //| gpulab::not_started();
  if (radius == 1) launch<1, Rank::middle>(in, out, width, height);
  if (radius == 2) launch<2, Rank::middle>(in, out, width, height);
  // END SOLUTION
}

// The tests see your network through this. Leave it as it is.
void record_median(int inputs, Gate* gates, int* answer) {
  record([] __device__(auto& wires) { return median_of(wires); }, inputs, gates, answer);
}
