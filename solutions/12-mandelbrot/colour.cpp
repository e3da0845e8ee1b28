// Task 3: from whole counts to colours without bands.
#include <gpulab/not_started.hpp>

#include "mandelbrot.hpp"

// BEGIN SOLUTION
//| // TODO: write the kernel. Find the pixel's position on the ring, and blend the colours on
//| // either side of it.
//| const char* const source = R"(
//| )";
const char* const source = R"(
__kernel void colour(__global const int* counts, __global const float* norms, int n,
                     float escape_norm, __global const uchar4* colours, int size, float density,
                     __global uchar4* pixels) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const int count = counts[i];
  if (count == 0) {
    pixels[i] = (uchar4)(0, 0, 0, 255);
    return;
  }

  // Far out, a step squares the norm. So this is the share of the last step that was not needed.
  const float overshoot = log2(log2(norms[i]) / log2(escape_norm));
  const float position = density * sqrt(count + 1 - overshoot);

  const int below = (int)position;
  const float4 from = convert_float4(colours[below % size]);
  const float4 to = convert_float4(colours[(below + 1) % size]);
  pixels[i] = convert_uchar4_sat_rte(mix(from, to, position - below));
}
)";
// END SOLUTION

void colour(gpulab::opencl::Queue& queue, cl_mem counts, cl_mem norms, int n,
            const Palette& palette, cl_mem pixels) {
  // BEGIN SOLUTION
  //| // TODO: launch the kernel, and delete the next line.
  //| gpulab::not_started();
  queue.launch(queue.kernel(source, "colour"), {n}, {256}, counts, norms, n, float{escape_norm},
               palette.colours, palette.size, palette.density, pixels);
  // END SOLUTION
}
