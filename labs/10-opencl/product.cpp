// Task 1: a vector product, with every step of the host's side spelled out.
#include "product.hpp"

#include <gpulab/not_started.hpp>
#include <stdexcept>
#include <string>

using gpulab::opencl::check;

namespace {

// The device's own compiler builds this text while the program runs.
const char* const source = R"(
// TODO: write a kernel in which each work-item multiplies one pair of elements.
)";

// Helpers of your own can go here.

}  // namespace

Multiplier set_up() {
  // TODO: find a platform and a device, and create a context and a queue. Create the program,
  // build it, and create its kernel. Give every status to check(). Delete the next line.
  gpulab::not_started();
}

void multiply_buffers(const Multiplier& multiplier, cl_mem a, cl_mem b, cl_mem out, int n) {
  // TODO: set the kernel's arguments, and enqueue it with enough work-items for any n.
}

void multiply_arrays(const Multiplier& multiplier, const float* a, const float* b, float* out,
                     int n) {
  // TODO: create three buffers, copy a and b in, call multiply_buffers(), read the result
  // back, and release the buffers.
}

void tear_down(const Multiplier& multiplier) {
  // TODO: release the four objects.
}
