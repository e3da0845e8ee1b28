// A block for a row, with trees in shared memory. It keeps the exponentials in `weights`.
#include <algorithm>
#include <cmath>

#include "attention.hpp"

constexpr int threads = 64;

enum class Operator { max, sum };

__device__ float tree(float value, Operator op) {
  __shared__ float slots[threads];
  slots[threadIdx.x] = value;
  for (int left = threads / 2; left > 0; left /= 2) {
    __syncthreads();
    if (threadIdx.x < left) {
      const float other = slots[threadIdx.x + left];
      value = op == Operator::max ? fmaxf(value, other) : value + other;
      slots[threadIdx.x] = value;
    }
  }
  __syncthreads();  // the result is ready
  const float result = slots[0];
  __syncthreads();  // everyone has read it
  return result;
}

__global__ void block_softmax(const float* scores, float* weights, int rows, int cols) {
  for (int row = blockIdx.x; row < rows; row += gridDim.x) {
    const float* in = scores + row * cols;
    float* out = weights + row * cols;
    float top = -INFINITY;
    for (int c = threadIdx.x; c < cols; c += threads) top = fmaxf(top, in[c]);
    top = tree(top, Operator::max);
    if (top == -INFINITY) {
      for (int c = threadIdx.x; c < cols; c += threads) out[c] = 0;
      continue;
    }
    float total = 0;
    for (int c = threadIdx.x; c < cols; c += threads) {
      out[c] = __expf(in[c] - top);
      total += out[c];
    }
    total = tree(total, Operator::sum);
    for (int c = threadIdx.x; c < cols; c += threads) out[c] /= total;
  }
}

void softmax_rows(const float* scores, float* weights, int rows, int cols) {
  if (rows > 0) block_softmax<<<std::min(rows, 65'535), threads>>>(scores, weights, rows, cols);
}
