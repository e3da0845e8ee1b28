// Right, but the lanes of a warp read 32 different rows.
#include <cfloat>
#include <cmath>

#include "attention.hpp"

__global__ void thread_softmax(const float* scores, float* weights, int rows, int cols) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  const float* in = scores + row * cols;
  float top = -FLT_MAX;
  for (int c = 0; c < cols; ++c) top = fmaxf(top, in[c]);
  float sum = 0;
  for (int c = 0; c < cols; ++c) sum += expf(in[c] - top);
  for (int c = 0; c < cols; ++c) weights[row * cols + c] = sum > 0 ? expf(in[c] - top) / sum : 0;
}

void softmax_rows(const float* scores, float* weights, int rows, int cols) {
  thread_softmax<<<rows / 32 + 1, 32>>>(scores, weights, rows, cols);
}
