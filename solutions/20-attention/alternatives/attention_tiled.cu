// A warp for a query, and only four in a block. A lane is a key for the scores, and then a feature.
#include <cmath>

#include "attention.hpp"

constexpr int size = tiled_head_size;
constexpr int warps = 4;
constexpr unsigned all_lanes = 0xffffffff;

__global__ void warp_attention(const float* q, const float* k, const float* v, float* out,
                               AttentionShape s) {
  __shared__ float queries[warps][size];
  __shared__ float keys[32][size + 1];
  __shared__ float values[32][size];
  const int lane = threadIdx.x;
  const int head = blockIdx.x;
  const int i = blockIdx.y * warps + threadIdx.y;
  const int mine = (head * s.queries + i) * size + lane;
  const int last = s.causal ? i + s.keys - s.queries : s.keys - 1;
  if (i < s.queries) queries[threadIdx.y][lane] = q[mine];

  float top = -INFINITY;
  float sum = 0;
  float total = 0;
  for (int start = 0; start < s.keys; start += 32) {
    __syncthreads();
    for (int j = threadIdx.y; j < 32 && start + j < s.keys; j += warps) {
      keys[j][lane] = k[(head * s.keys + start + j) * size + lane];
      values[j][lane] = v[(head * s.keys + start + j) * size + lane];
    }
    __syncthreads();
    const int count = min(last + 1 - start, 32);
    if (i >= s.queries || count <= 0) continue;

    float score = -INFINITY;
    if (lane < count) {
      score = 0;
      for (int d = 0; d < size; ++d) score += queries[threadIdx.y][d] * keys[lane][d];
      score /= sqrtf(size);
    }
    float higher = fmaxf(top, score);
    for (int bit = 1; bit < 32; bit *= 2)
      higher = fmaxf(higher, __shfl_xor_sync(all_lanes, higher, bit));
    sum *= expf(top - higher);
    total *= expf(top - higher);
    top = higher;
    const float own_weight = expf(score - top);
    for (int j = 0; j < count; ++j) {
      const float weight = __shfl_sync(all_lanes, own_weight, j);
      sum += weight;
      total += weight * values[j][lane];
    }
  }
  if (i < s.queries) out[mine] = last < 0 ? 0 : total / sum;
}

void attention_tiled(const float* q, const float* k, const float* v, float* out,
                     AttentionShape shape) {
  if (shape.heads * shape.queries == 0) return;
  const dim3 grid(shape.heads, (shape.queries + warps - 1) / warps);
  warp_attention<<<grid, dim3(32, warps)>>>(q, k, v, out, shape);
}
