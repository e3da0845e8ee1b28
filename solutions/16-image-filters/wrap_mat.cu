// Task 4: a kernel behind OpenCV's picture type, so that it fits into any OpenCV program.
#include <gpulab/gpulab.hpp>
#include <opencv2/core/mat.hpp>
#include <stdexcept>

#include "image_filters.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel for the 3x3 Gaussian. A plain one will do, but its input may be larger
//| // than its output. A cv::Mat cannot go to a kernel: pass pointers and sizes.
constexpr int block_width = 32;
constexpr int block_height = 8;

/// What a kernel needs to know of a picture. On the device, its rows have no gaps.
struct Plane {
  std::uint8_t* pixels;
  int width;
  int height;

  __device__ int at(int x, int y) const {
    return pixels[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
  }
};

/// Pixel (0, 0) of `out` is the blur of pixel `corner` of `in`.
__global__ void wrap_mat_kernel(Plane in, int2 corner, Plane out) {
  const int x = blockIdx.x * block_width + threadIdx.x;
  const int y = blockIdx.y * block_height + threadIdx.y;
  if (x >= out.width || y >= out.height) return;

  int sum = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      sum += (2 - abs(dx)) * (2 - abs(dy)) * in.at(corner.x + x + dx, corner.y + y + dy);
    }
  }
  out.pixels[y * out.width + x] = (sum + 8) >> 4;
}
// END SOLUTION

}  // namespace

void gaussian_mat(const cv::Mat& in, cv::Mat& out) {
  // BEGIN SOLUTION
  //| // TODO: check `in`, and make `out` ready. Copy to the device only the pixels that windows
  //| // touch, straight from where they lie, and copy the result back. Delete the next line.
  //| gpulab::not_started();
  if (in.empty()) return out.release();
  if (in.type() != CV_8UC1) throw std::invalid_argument("gaussian_mat needs an 8-bit grey picture");
  out.create(in.rows, in.cols, CV_8UC1);

  // A second header for the same pixels, grown by the halo as far as the whole picture reaches.
  cv::Mat grown = in;
  grown.adjustROI(1, 1, 1, 1);
  cv::Size whole;
  cv::Point place;
  in.locateROI(whole, place);
  const int2 corner = {min(place.x, 1), min(place.y, 1)};

  gpulab::ScratchBuffer<std::uint8_t> source_memory(grown.total());
  gpulab::ScratchBuffer<std::uint8_t> result_memory(out.total());
  const Plane source = {source_memory.data(), grown.cols, grown.rows};
  const Plane result = {result_memory.data(), out.cols, out.rows};

  gpulab::check(cudaMemcpy2D(source.pixels, source.width, grown.data, grown.step, source.width,
                             source.height, cudaMemcpyHostToDevice));
  const dim3 block(block_width, block_height);
  const dim3 grid(gpulab::ceil_div(out.cols, block.x), gpulab::ceil_div(out.rows, block.y));
  wrap_mat_kernel<<<grid, block>>>(source, corner, result);
  gpulab::check_launch();
  gpulab::check(cudaMemcpy2D(out.data, out.step, result.pixels, result.width, result.width,
                             result.height, cudaMemcpyDeviceToHost));
  // END SOLUTION
}
