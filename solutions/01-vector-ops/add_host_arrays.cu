// Task 2: the host's side of the work, from allocation to clean-up.
#include <gpulab/gpulab.hpp>

#include "vector_ops.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel that adds two device arrays.
constexpr int block_size = 256;

__global__ void add_host_arrays_kernel(const float* a, const float* b, float* out, std::size_t n) {
  // Widen first: blockIdx.x * blockDim.x alone is worked out in 32 bits.
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = a[i] + b[i];
}
// END SOLUTION

}  // namespace

void add_host_arrays(const float* a, const float* b, float* out, std::size_t n) {
  // BEGIN SOLUTION
  //| // TODO: these pointers are the host's, and a kernel cannot use them. Allocate, copy, launch and
  //| // copy back, with gpulab::check around every CUDA call. Allocate with gpulab::DeviceBuffer,
  //| // which frees its memory even if a check throws. Delete the next line.
  //| gpulab::not_started();
  if (n == 0) return;

  // These free their memory at the closing brace, or sooner if a check throws.
  gpulab::DeviceBuffer<float> device_a(n);
  gpulab::DeviceBuffer<float> device_b(n);
  gpulab::DeviceBuffer<float> device_out(n);

  const std::size_t bytes = n * sizeof(float);
  gpulab::check(cudaMemcpy(device_a.data(), a, bytes, cudaMemcpyHostToDevice));
  gpulab::check(cudaMemcpy(device_b.data(), b, bytes, cudaMemcpyHostToDevice));

  const auto blocks = static_cast<unsigned>(gpulab::ceil_div(n, block_size));
  add_host_arrays_kernel<<<blocks, block_size>>>(device_a.data(), device_b.data(),
                                                 device_out.data(), n);
  gpulab::check_launch();

  // This copy waits for the kernel, so it also reports a fault inside it.
  gpulab::check(cudaMemcpy(out, device_out.data(), bytes, cudaMemcpyDeviceToHost));
  // END SOLUTION
}
