// Task 1: each work-item follows the orbit of one pixel, in float.
#include <gpulab/not_started.hpp>

#include "mandelbrot.hpp"

// TODO: write the kernel. Find the pixel's c, and step z until it escapes or meets the limit.
// Keep the text in a raw string, as here, and errors will name their lines in this file.
const char* const source = R"(
)";

void escape_float(gpulab::opencl::Queue& queue, const View& view, int limit, cl_mem counts,
                  cl_mem norms) {
  // TODO: get the kernel with queue.kernel(), and start it with queue.launch(). Each argument
  // must have just the type of its parameter, and a View holds doubles. Delete the next line.
  gpulab::not_started();
}
