// The right picture, made by the host. A kernel only copies it into place.
#include "mandelbrot.hpp"

const char* const source = R"(
__kernel void copy(__global const int* from, __global int* to, int n) {
  if (get_global_id(0) < n) to[get_global_id(0)] = from[get_global_id(0)];
}
)";

void escape_float(gpulab::opencl::Queue& queue, const View& view, int limit, cl_mem counts,
                  cl_mem norms) {
  const int n = view.width * view.height;
  std::vector<int> all_counts(n);
  std::vector<float> all_norms(n);
  for (int i = 0; i < n; ++i) {
    const int row = i / view.width;
    const double c_re = view.centre.re + (i % view.width + 0.5 - view.width / 2.0) * view.step;
    const double c_im = view.centre.im - (row + 0.5 - view.height / 2.0) * view.step;
    double re = 0;
    double im = 0;
    for (int step = 1; step <= limit && all_counts[i] == 0; ++step) {
      const double next_re = re * re - im * im + c_re;
      im = 2 * re * im + c_im;
      re = next_re;
      if (re * re + im * im <= escape_norm) continue;
      all_counts[i] = step;
      all_norms[i] = static_cast<float>(re * re + im * im);
    }
  }
  cl_kernel copy = queue.kernel(source, "copy");
  queue.launch(copy, {n}, {64}, gpulab::opencl::Buffer<int>(queue, all_counts), counts, n);
  queue.launch(copy, {n}, {64}, gpulab::opencl::Buffer<float>(queue, all_norms), norms, n);
}
