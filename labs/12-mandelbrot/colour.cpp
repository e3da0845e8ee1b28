// Task 3: from whole counts to colours without bands.
#include <gpulab/not_started.hpp>

#include "mandelbrot.hpp"

// TODO: write the kernel. Find the pixel's position on the ring, and blend the colours on
// either side of it.
const char* const source = R"(
)";

void colour(gpulab::opencl::Queue& queue, cl_mem counts, cl_mem norms, int n,
            const Palette& palette, cl_mem pixels) {
  // TODO: launch the kernel, and delete the next line.
  gpulab::not_started();
}
