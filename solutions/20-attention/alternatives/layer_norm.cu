// Welford's method, with a warp for a row. It reads the inputs twice.
#include <cmath>

#include "attention.hpp"

struct Moments {
  float count;
  float mean;
  float squares;
};

__device__ Moments join(Moments a, Moments b) {
  const float count = a.count + b.count;
  if (count == 0) return a;
  const float gap = b.mean - a.mean;
  const float share = b.count / count;
  return {count, a.mean + gap * share, a.squares + b.squares + gap * gap * a.count * share};
}

__global__ void welford(const float* x, const float* residual, const float* gain, const float* bias,
                        float* out, int cols, float epsilon) {
  const int first = blockIdx.x * cols;
  Moments m = {};
  for (int c = threadIdx.x; c < cols; c += 32) {
    m = join(m, {1, x[first + c] + residual[first + c], 0});
  }
  for (int bit = 1; bit < 32; bit *= 2) {
    m = join(m,
             {__shfl_xor_sync(0xffffffff, m.count, bit), __shfl_xor_sync(0xffffffff, m.mean, bit),
              __shfl_xor_sync(0xffffffff, m.squares, bit)});
  }
  const float deviation = sqrtf(m.squares / cols + epsilon);
  for (int c = threadIdx.x; c < cols; c += 32) {
    const float slope = gain[c] / deviation;
    out[first + c] = (x[first + c] + residual[first + c]) * slope + (bias[c] - m.mean * slope);
  }
}

void layer_norm(const float* x, const float* residual, const float* gain, const float* bias,
                float* out, int rows, int cols, float epsilon) {
  if (rows > 0) welford<<<rows, 32>>>(x, residual, gain, bias, out, cols, epsilon);
}
