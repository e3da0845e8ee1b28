// One dimension, two pixels for each work-item, fused multiply-adds, c from the top left corner,
// and no steps at all for the set's two largest parts.
#include "mandelbrot.hpp"

static const char* const text = R"(
float2 squared_plus(float2 z, float2 c) {
  return (float2)(fma(z.x, z.x, fma(-z.y, z.y, c.x)), fma(z.x + z.x, z.y, c.y));
}

bool surely_inside(float2 c) {
  const float p = distance(c, (float2)(0.25f, 0));
  return c.x <= p - 2 * p * p + 0.25f || distance(c, (float2)(-1, 0)) < 0.25f;
}

kernel void orbits(global int* counts, global float* norms, float2 corner, float step, int width,
                   int pixels, int limit) {
  for (int i = get_global_id(0); i < pixels; i += get_global_size(0)) {
    const float2 c = corner + step * (float2)(i % width, -(i / width));
    counts[i] = 0;
    norms[i] = 0;
    if (surely_inside(c)) continue;
    float2 z = c;
    for (int n = 1; n <= limit; ++n, z = squared_plus(z, c)) {
      if (length(z) > 256) {
        counts[i] = n;
        norms[i] = dot(z, z);
        break;
      }
    }
  }
}
)";

void escape_float(gpulab::opencl::Queue& queue, const View& view, int limit, cl_mem counts,
                  cl_mem norms) {
  const int pixels = view.width * view.height;
  if (pixels == 0) return;
  const float step = view.step;
  cl_float2 corner;
  corner.s[0] = static_cast<float>(view.centre.re) - step * (view.width - 1) / 2;
  corner.s[1] = static_cast<float>(view.centre.im) + step * (view.height - 1) / 2;
  queue.launch(queue.kernel(text, "orbits"), {(pixels + 1) / 2}, {64}, counts, norms, corner, step,
               view.width, pixels, limit);
  queue.finish();
}
