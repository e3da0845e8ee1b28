// Task 2: the host's side of the work, from allocation to clean-up.
#include <gpulab/gpulab.hpp>

#include "vector_ops.hpp"

namespace {

// TODO: write a kernel that adds two device arrays.

}  // namespace

void add_host_arrays(const float* a, const float* b, float* out, std::size_t n) {
  // TODO: these pointers are the host's, and a kernel cannot use them. Allocate, copy, launch and
  // copy back, with gpulab::check around every CUDA call. Allocate with gpulab::DeviceBuffer,
  // which frees its memory even if a check throws. Delete the next line.
  gpulab::not_started();
}
