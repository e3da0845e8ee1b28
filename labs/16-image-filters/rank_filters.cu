// Task 3: filters that pick one pixel of the window, by the same steps whatever the pixels are.
#include <gpulab/gpulab.hpp>

#include "image_filters.hpp"
#include "networks.cuh"

namespace {

/// The median of N = 9 or 25 values, which it may rearrange. A Value can only be copied, and given
/// to min(), max() and order(). The tests call it with Wires; a kernel can use ints.
template <typename Value, int N>
__device__ Value median_of(Value (&values)[N]) {
  // TODO: select the median. There is no need to sort all the values.
  return values[0];
}

// TODO: write kernels that read a pixel's window into a local array, and pick from it. One
// template can serve all the filters.

}  // namespace

void erode(const std::uint8_t* in, std::uint8_t* out, int width, int height) {
  // TODO: each pixel becomes the least of its 3x3 window. Delete the next line.
  gpulab::not_started();
}

void dilate(const std::uint8_t* in, std::uint8_t* out, int width, int height) {
  // TODO: each pixel becomes the greatest of its 3x3 window. Delete the next line.
  gpulab::not_started();
}

void median(const std::uint8_t* in, std::uint8_t* out, int width, int height, int radius) {
  // TODO: each pixel becomes the median of its window. Delete the next line.
  gpulab::not_started();
}

// The tests see your network through this. Leave it as it is.
void record_median(int inputs, Gate* gates, int* answer) {
  record([] __device__(auto& wires) { return median_of(wires); }, inputs, gates, answer);
}
