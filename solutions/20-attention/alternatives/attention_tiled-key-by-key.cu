// A thread for a query. Its result is a weighted mean at every step, and needs no last division.
#include <cmath>

#include "attention.hpp"

constexpr int size = tiled_head_size;
constexpr int tile = 32;

__global__ void running_mean(const float* q, const float* k, const float* v, float* out,
                             AttentionShape s) {
  __shared__ float keys[tile * size];
  __shared__ float values[tile * size];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = (blockIdx.y * s.queries + i) * size;
  float query[size];
  float mean[size] = {};
  for (int d = 0; d < size && i < s.queries; ++d) query[d] = q[row + d];

  float top = -INFINITY;
  float sum = 0;
  for (int start = 0; start < s.keys; start += tile) {
    const int count = min(tile, s.keys - start);
    for (int n = threadIdx.x; n < count * size; n += blockDim.x) {
      keys[n] = k[(blockIdx.y * s.keys + start) * size + n];
      values[n] = v[(blockIdx.y * s.keys + start) * size + n];
    }
    __syncthreads();
    for (int j = 0; j < count && i < s.queries; ++j) {
      if (s.causal && start + j > i + s.keys - s.queries) break;
      float score = 0;
      for (int d = 0; d < size; ++d) score += query[d] * keys[j * size + d];
      score *= rsqrtf(size) * 1.44269504f;
      const float higher = fmaxf(top, score);
      const float before = sum * exp2f(top - higher);
      const float weight = exp2f(score - higher);
      top = higher;
      sum = before + weight;
      for (int d = 0; d < size; ++d) {
        mean[d] = (before * mean[d] + weight * values[j * size + d]) / sum;
      }
    }
    __syncthreads();
  }
  for (int d = 0; d < size && i < s.queries; ++d) out[row + d] = mean[d];
}

void attention_tiled(const float* q, const float* k, const float* v, float* out,
                     AttentionShape shape) {
  if (shape.heads == 0 || shape.queries == 0) return;
  running_mean<<<dim3(shape.queries / 32 + 1, shape.heads), 32>>>(q, k, v, out, shape);
}
