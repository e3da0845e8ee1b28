// Task 4: attention that uses each score as soon as it is made, and never stores it.
#include <cfloat>
#include <cmath>
#include <gpulab/gpulab.hpp>

#include "attention.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which a block takes a tile of queries, and walks along the keys. It
//| // shares each tile of K and V through shared memory. Each query keeps a running maximum, a
//| // running sum, and a running total of the rows of V.
constexpr int head_size = tiled_head_size;
constexpr int query_tile = 128;  // a thread for each
constexpr int key_tile = 16;

using Tile = float[key_tile][head_size];

/// The block copies rows of `matrix`, from `first`. Past the end it stores zeros, so that a weight
/// of 0 never meets a NaN.
__device__ void copy_tile(Tile& tile, const float* matrix, int first, int rows) {
#pragma unroll
  for (int top = 0; top < key_tile; top += query_tile / head_size) {
    const int j = top + threadIdx.x / head_size;
    const int d = threadIdx.x % head_size;
    tile[j][d] = first + j < rows ? matrix[(first + j) * head_size + d] : 0.0f;
  }
}

/// All that a thread keeps. Its loops are unrolled, so that the arrays stay in registers.
struct Query {
  float features[head_size];    // divided by sqrt(head_size)
  float maximum = -FLT_MAX;     // finite, so that masks never give inf - inf
  float sum = 0;                // of exp(score - maximum)
  float total[head_size] = {};  // of exp(score - maximum) * value

  /// Takes in a tile, of which this query sees the first `visible` keys.
  __device__ void attend_to(const Tile& keys, const Tile& values, int visible) {
    float scores[key_tile];
    float new_maximum = maximum;
#pragma unroll
    for (int j = 0; j < key_tile; ++j) {
      float dot = 0;
#pragma unroll
      for (int d = 0; d < head_size; ++d) dot += features[d] * keys[j][d];
      scores[j] = j < visible ? dot : -INFINITY;
      new_maximum = fmaxf(new_maximum, scores[j]);
    }

    const float shrink = __expf(maximum - new_maximum);
    maximum = new_maximum;
    sum *= shrink;
#pragma unroll
    for (int d = 0; d < head_size; ++d) total[d] *= shrink;

#pragma unroll
    for (int j = 0; j < key_tile; ++j) {
      const float weight = __expf(scores[j] - maximum);
      sum += weight;
#pragma unroll
      for (int d = 0; d < head_size; ++d) total[d] += weight * values[j][d];
    }
  }
};

/// Query i sees this many keys, counted from key 0. None, if it is negative.
__device__ int keys_seen(int i, AttentionShape shape) {
  return shape.causal ? min(i + 1 + shape.keys - shape.queries, shape.keys) : shape.keys;
}

__global__ void attention_tiled_kernel(const float* q, const float* k, const float* v, float* out,
                                       AttentionShape shape) {
  alignas(16) __shared__ Tile keys;
  alignas(16) __shared__ Tile values;
  q += blockIdx.y * shape.queries * head_size;
  out += blockIdx.y * shape.queries * head_size;
  k += blockIdx.y * shape.keys * head_size;
  v += blockIdx.y * shape.keys * head_size;

  const int first_query = blockIdx.x * query_tile;
  const int i = first_query + threadIdx.x;
  const bool has_query = i < shape.queries;  // if not, the thread still helps to copy

  Query query;
  const float scale = 1 / sqrtf(head_size);
#pragma unroll
  for (int d = 0; d < head_size; ++d) {
    query.features[d] = has_query ? q[i * head_size + d] * scale : 0.0f;
  }

  // The block's last query sees most. Tiles beyond that are masked for all, and are never loaded.
  const int seen_by_any = keys_seen(first_query + query_tile - 1, shape);
  for (int first_key = 0; first_key < seen_by_any; first_key += key_tile) {
    copy_tile(keys, k, first_key, shape.keys);
    copy_tile(values, v, first_key, shape.keys);
    __syncthreads();  // or a thread could read a row that has not arrived
    if (has_query) query.attend_to(keys, values, keys_seen(i, shape) - first_key);
    __syncthreads();  // or the next tiles could overwrite these while they are being read
  }

  if (!has_query) return;
  const float inverse = query.sum > 0 ? 1 / query.sum : 0;
#pragma unroll
  for (int d = 0; d < head_size; ++d) out[i * head_size + d] = query.total[d] * inverse;
}
// END SOLUTION

}  // namespace

void attention_tiled(const float* q, const float* k, const float* v, float* out,
                     AttentionShape shape) {
  // BEGIN SOLUTION
  //| // TODO: launch a block for each tile of queries in each head. Delete the next line.
  //| gpulab::not_started();
  if (shape.heads == 0 || shape.queries == 0) return;
  const dim3 grid(gpulab::ceil_div(shape.queries, query_tile), shape.heads);
  attention_tiled_kernel<<<grid, query_tile>>>(q, k, v, out, shape);
  gpulab::check_launch();
  // END SOLUTION
}
