// A thread for each pair, a tree in shared memory, and a second kernel in place of atomics.
#include <gpulab/gpulab.hpp>

#include "tensor_cores.hpp"

__device__ void store_block_sum(float value, float* out) {
  __shared__ float tree[256];
  tree[threadIdx.x] = value;
  for (unsigned step = 128; step > 0; step /= 2) {
    __syncthreads();
    if (threadIdx.x < step) tree[threadIdx.x] += tree[threadIdx.x + step];
  }
  if (threadIdx.x == 0) *out = tree[0];
}

__global__ void pair_products(const half* x, const half* y, float* partial, int n) {
  const int i = 2 * (blockIdx.x * 256 + threadIdx.x);
  float value = 0;
  if (i + 1 < n) {
    const half2 p = *reinterpret_cast<const half2*>(x + i);
    const half2 q = *reinterpret_cast<const half2*>(y + i);
    value = fmaf(__low2float(p), __low2float(q), __high2float(p) * __high2float(q));
  } else if (i < n) {
    value = static_cast<float>(x[i]) * static_cast<float>(y[i]);
  }
  store_block_sum(value, partial + blockIdx.x);
}

__global__ void finish(const float* partial, float* result, int count) {
  float value = 0;
  for (int i = threadIdx.x; i < count; i += 256) value += partial[i];
  store_block_sum(value, result);
}

void dot_half(const half* x, const half* y, float* result, int n) {
  const int blocks = n / 512 + 1;
  gpulab::DeviceBuffer<float> partial(blocks);
  pair_products<<<blocks, 256>>>(x, y, partial.data(), n);
  finish<<<1, 256>>>(partial.data(), result, blocks);
}
