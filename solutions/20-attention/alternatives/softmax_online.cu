// A warp for a row, a score at a time, in powers of 2. A logarithm replaces the division.
#include <cmath>

#include "attention.hpp"

/// exp(x - top), where both may be masked.
__device__ float relative(float x, float top) {
  return x == -INFINITY ? 0 : exp2f((x - top) * 1.44269504f);
}

__global__ void warp_softmax(const float* scores, float* weights, int cols) {
  const float* in = scores + blockIdx.x * cols;
  float* out = weights + blockIdx.x * cols;
  float top = -INFINITY;
  float total = 0;
  for (int c = threadIdx.x; c < cols; c += 32) {
    const float x = in[c];
    const float higher = fmaxf(top, x);
    total = total * relative(top, higher) + relative(x, higher);
    top = higher;
  }

  float row_top = top;
  for (int bit = 1; bit < 32; bit *= 2) {
    row_top = fmaxf(row_top, __shfl_xor_sync(0xffffffff, row_top, bit));
  }
  total *= relative(top, row_top);
  for (int bit = 1; bit < 32; bit *= 2) total += __shfl_xor_sync(0xffffffff, total, bit);

  const float log_total = logf(total);
  for (int c = threadIdx.x; c < cols; c += 32) {
    const float x = in[c];
    out[c] = x == -INFINITY ? 0 : expf((x - row_top) - log_total);
  }
}

void softmax_online(const float* scores, float* weights, int rows, int cols) {
  if (rows > 0) warp_softmax<<<rows, 32>>>(scores, weights, cols);
}
