// Rows along the first dimension, c as a share of the picture's span, and no fused multiply-add.
#include "mandelbrot.hpp"

static const char* const text = R"(
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF
kernel void orbits(double re, double im, double across, double down, int w, int h, int limit,
                   global int* counts, global float* norms) {
  const int y = get_global_id(0), x = get_global_id(1);
  if (x < w && y < h) {
    const double a = re + across * ((x + 0.5) / w - 0.5), b = im + down * (0.5 - (y + 0.5) / h);
    double p = 0, q = 0;
    int count = 0;
    for (int n = 0; n < limit && count == 0; n++) {
      const double product = p * q;
      p = (p + q) * (p - q) + a;
      q = product + product + b;
      if (p * p + q * q > 65536) count = n + 1;
    }
    counts[x + w * y] = count;
    norms[x + w * y] = count ? p * p + q * q : 0;
  }
}
)";

void escape_double(gpulab::opencl::Queue& queue, const View& v, int limit, cl_mem counts,
                   cl_mem norms) {
  queue.launch(queue.kernel(text, "orbits"), {v.height, v.width}, {4, 32}, v.centre.re, v.centre.im,
               v.step * v.width, v.step * v.height, v.width, v.height, limit, counts, norms);
}
