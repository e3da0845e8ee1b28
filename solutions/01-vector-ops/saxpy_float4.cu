// Task 4: four floats in each load and store.
#include <algorithm>
#include <cstdint>
#include <gpulab/gpulab.hpp>

#include "vector_ops.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel that moves whole float4 values. Their addresses must be multiples of
//| // 16, so some elements at either end, or all of them, need to go one at a time.
constexpr int block_size = 256;

/// How an array divides:  | head: 0 to 3 floats | aligned float4 values | tail: 0 to 3 floats |
struct Split {
  int head;
  int vectors;
  int tail;
};

int floats_before_boundary(const float* pointer) {
  const auto past_boundary = reinterpret_cast<std::uintptr_t>(pointer) % sizeof(float4);
  return static_cast<int>((sizeof(float4) - past_boundary) % sizeof(float4) / sizeof(float));
}

__global__ void saxpy_float4_kernel(float a, const float* x, float* y, Split split) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < split.vectors) {
    const float4* x_vectors = reinterpret_cast<const float4*>(x + split.head);
    float4* y_vectors = reinterpret_cast<float4*>(y + split.head);
    const float4 u = x_vectors[i];
    const float4 v = y_vectors[i];
    y_vectors[i] = make_float4(a * u.x + v.x, a * u.y + v.y, a * u.z + v.z, a * u.w + v.w);
  }
  // The first few threads also take the loose ends, which saves a second launch.
  if (i < split.head) y[i] = a * x[i] + y[i];
  if (i < split.tail) {
    const int j = split.head + 4 * split.vectors + i;
    y[j] = a * x[j] + y[j];
  }
}

__global__ void saxpy_float4_unaligned(float a, const float* x, float* y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

/// At least one, since an array without a single float4 can still have loose ends.
int blocks_for(int threads) { return std::max(1, gpulab::ceil_div(threads, block_size)); }
// END SOLUTION

}  // namespace

void saxpy_float4(float a, const float* x, float* y, int n) {
  // BEGIN SOLUTION
  //| // TODO: look at both addresses, divide the work, and launch. Delete the next line.
  //| gpulab::not_started();
  if (floats_before_boundary(x) == floats_before_boundary(y)) {
    const int head = std::min(n, floats_before_boundary(y));
    const Split split = {head, (n - head) / 4, (n - head) % 4};
    saxpy_float4_kernel<<<blocks_for(split.vectors), block_size>>>(a, x, y, split);
  } else {
    // No index is on a boundary in both arrays.
    saxpy_float4_unaligned<<<blocks_for(n), block_size>>>(a, x, y, n);
  }
  gpulab::check_launch();
  // END SOLUTION
}
