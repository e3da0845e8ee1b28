// Right, but one kernel stores all the scores, and another reads them back.
#include <cmath>
#include <gpulab/gpulab.hpp>

#include "attention.hpp"

constexpr int size = tiled_head_size;

__global__ void store_scores(const float* q, const float* k, float* scores, AttentionShape s) {
  const int row = blockIdx.y * s.queries + blockIdx.x;
  for (int j = threadIdx.x; j < s.keys; j += blockDim.x) {
    float dot = 0;
    for (int d = 0; d < size; ++d)
      dot += q[row * size + d] * k[(blockIdx.y * s.keys + j) * size + d];
    scores[row * s.keys + j] = dot / sqrtf(size);
  }
}

__global__ void mix_values(const float* scores, const float* v, float* out, AttentionShape s) {
  const int i = blockIdx.x;
  const int row = blockIdx.y * s.queries + i;
  const int seen = s.causal ? i + 1 + s.keys - s.queries : s.keys;
  float top = -INFINITY;
  for (int j = 0; j < seen; ++j) top = fmaxf(top, scores[row * s.keys + j]);
  float sum = 0;
  float total = 0;
  for (int j = 0; j < seen; ++j) {
    const float weight = expf(scores[row * s.keys + j] - top);
    sum += weight;
    total += weight * v[(blockIdx.y * s.keys + j) * size + threadIdx.x];
  }
  out[row * size + threadIdx.x] = seen > 0 ? total / sum : 0;
}

void attention_tiled(const float* q, const float* k, const float* v, float* out,
                     AttentionShape shape) {
  if (shape.heads == 0 || shape.queries == 0) return;
  gpulab::ScratchBuffer<float> scores(shape.heads * shape.queries * shape.keys);
  const dim3 grid(shape.queries, shape.heads);
  store_scores<<<grid, 32>>>(q, k, scores.data(), shape);
  mix_values<<<grid, size>>>(scores.data(), v, out, shape);
}
