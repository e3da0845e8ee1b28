// The row waits in shared memory, and the threads join their sums with atomics.
#include <cmath>
#include <cuda/atomic>

#include "attention.hpp"

using BlockTotal = cuda::atomic_ref<float, cuda::thread_scope_block>;

__global__ void two_passes(const float* x, const float* residual, const float* gain,
                           const float* bias, float* out, int cols, float epsilon) {
  extern __shared__ float row[];
  __shared__ float mean;
  __shared__ float variance;
  const int first = blockIdx.x * cols;
  if (threadIdx.x == 0) mean = variance = 0;
  __syncthreads();

  float sum = 0;
  for (int c = threadIdx.x; c < cols; c += blockDim.x) {
    row[c] = x[first + c] + residual[first + c];
    sum += row[c];
  }
  BlockTotal(mean).fetch_add(sum / cols, cuda::memory_order_relaxed);
  __syncthreads();

  sum = 0;
  for (int c = threadIdx.x; c < cols; c += blockDim.x) {
    row[c] -= mean;
    sum += row[c] * row[c];
  }
  BlockTotal(variance).fetch_add(sum / cols, cuda::memory_order_relaxed);
  __syncthreads();

  for (int c = threadIdx.x; c < cols; c += blockDim.x) {
    out[first + c] = gain[c] * row[c] / sqrtf(variance + epsilon) + bias[c];
  }
}

void layer_norm(const float* x, const float* residual, const float* gain, const float* bias,
                float* out, int rows, int cols, float epsilon) {
  if (rows == 0 || cols == 0) return;
  two_passes<<<rows, 50, cols * sizeof(float)>>>(x, residual, gain, bias, out, cols, epsilon);
}
