// Task 1: each work-item follows the orbit of one pixel, in float.
#include <gpulab/not_started.hpp>

#include "mandelbrot.hpp"

// BEGIN SOLUTION
//| // TODO: write the kernel. Find the pixel's c, and step z until it escapes or meets the limit.
//| // Keep the text in a raw string, as here, and errors will name their lines in this file.
//| const char* const source = R"(
//| )";
const char* const source = R"(
__kernel void escape(float centre_re, float centre_im, float step, int width, int height,
                     int limit, float escape_norm, __global int* counts, __global float* norms) {
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  if (column >= width || row >= height) return;

  // The offset in pixels is exact, so it is formed first and scaled after.
  const float c_re = centre_re + (column + 0.5f - 0.5f * width) * step;
  const float c_im = centre_im - (row + 0.5f - 0.5f * height) * step;

  float re = 0, im = 0, norm = 0;
  int steps = 0;
  while (steps < limit && norm <= escape_norm) {
    const float next_re = re * re - im * im + c_re;
    im = 2 * re * im + c_im;
    re = next_re;
    norm = re * re + im * im;
    ++steps;
  }

  const bool escaped = norm > escape_norm;  // which it may have done in the very last step
  counts[row * width + column] = escaped ? steps : 0;
  norms[row * width + column] = escaped ? norm : 0;
}
)";
// END SOLUTION

void escape_float(gpulab::opencl::Queue& queue, const View& view, int limit, cl_mem counts,
                  cl_mem norms) {
  // BEGIN SOLUTION
  //| // TODO: get the kernel with queue.kernel(), and start it with queue.launch(). Each argument
  //| // must have just the type of its parameter, and a View holds doubles. Delete the next line.
  //| gpulab::not_started();
  // A group is a compact patch, so that its orbits tend to be about as long as each other.
  queue.launch(queue.kernel(source, "escape"), {view.width, view.height}, {8, 8},
               static_cast<float>(view.centre.re), static_cast<float>(view.centre.im),
               static_cast<float>(view.step), view.width, view.height, limit, float{escape_norm},
               counts, norms);
  // END SOLUTION
}
