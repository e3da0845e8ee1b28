// Natural logarithms, a floating-point remainder, and rounding by adding a half.
#include "mandelbrot.hpp"

static const char* const text = R"(
uchar blend(uchar a, uchar b, float share) { return (uchar)(a * (1 - share) + b * share + 0.5f); }

kernel void paint(global uchar4* out, global const int* counts, global const float* norms,
                  constant uchar4* ring, int size, float density, int n) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
    uchar4 pixel = (uchar4)(0, 0, 0, 255);
    if (counts[i] > 0) {
      const float smooth = counts[i] + 5 - log(log(norms[i]) / M_LN2_F) / M_LN2_F;
      const float at = fmod(density * pow(smooth, 0.5f), (float)size);
      const int k = (int)floor(at);
      const uchar4 a = ring[k], b = ring[k + 1 == size ? 0 : k + 1];
      const float f = at - k;
      pixel = (uchar4)(blend(a.x, b.x, f), blend(a.y, b.y, f), blend(a.z, b.z, f),
                       blend(a.w, b.w, f));
    }
    out[i] = pixel;
  }
}
)";

void colour(gpulab::opencl::Queue& queue, cl_mem counts, cl_mem norms, int n,
            const Palette& palette, cl_mem pixels) {
  queue.launch(queue.kernel(text, "paint"), {(n + 2) / 3}, {32}, pixels, counts, norms,
               palette.colours, palette.size, palette.density, n);
}
