// Task 2: the same orbits in double, which takes the zoom half a billion times deeper.
#include <gpulab/not_started.hpp>

#include "mandelbrot.hpp"

// BEGIN SOLUTION
//| // TODO: start from your first kernel. Nothing on the way from the view to z may be a float.
//| const char* const source = R"(
//| #pragma OPENCL EXTENSION cl_khr_fp64 : enable
//| )";
const char* const source = R"(
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void escape(double centre_re, double centre_im, double step, int width, int height,
                     int limit, double escape_norm, __global int* counts, __global float* norms) {
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  if (column >= width || row >= height) return;

  const double c_re = centre_re + (column + 0.5 - 0.5 * width) * step;
  const double c_im = centre_im - (row + 0.5 - 0.5 * height) * step;

  double re = 0, im = 0, norm = 0;
  int steps = 0;
  while (steps < limit && norm <= escape_norm) {
    const double next_re = re * re - im * im + c_re;
    im = 2 * re * im + c_im;
    re = next_re;
    norm = re * re + im * im;
    ++steps;
  }

  // The norm only picks a colour, and is never squared again, so a float holds enough of it.
  const bool escaped = norm > escape_norm;
  counts[row * width + column] = escaped ? steps : 0;
  norms[row * width + column] = escaped ? (float)norm : 0;
}
)";
// END SOLUTION

void escape_double(gpulab::opencl::Queue& queue, const View& view, int limit, cl_mem counts,
                   cl_mem norms) {
  // BEGIN SOLUTION
  //| // TODO: launch the kernel, and delete the next line.
  //| gpulab::not_started();
  queue.launch(queue.kernel(source, "escape"), {view.width, view.height}, {8, 8}, view.centre.re,
               view.centre.im, view.step, view.width, view.height, limit, double{escape_norm},
               counts, norms);
  // END SOLUTION
}
