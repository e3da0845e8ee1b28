// Task 2: the same orbits in double, which takes the zoom half a billion times deeper.
#include <gpulab/not_started.hpp>

#include "mandelbrot.hpp"

// TODO: start from your first kernel. Nothing on the way from the view to z may be a float.
const char* const source = R"(
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
)";

void escape_double(gpulab::opencl::Queue& queue, const View& view, int limit, cl_mem counts,
                   cl_mem norms) {
  // TODO: launch the kernel, and delete the next line.
  gpulab::not_started();
}
