// WMMA, with one warp for 16 queries. A fragment's layout is hidden, so scores go through shared
// memory, and a first pass finds the maxima so that no total ever needs rescaling.
#include <cuda_pipeline.h>
#include <mma.h>

#include <cmath>

#include "attention.hpp"

namespace wmma = nvcuda::wmma;

constexpr int size = tensor_head_size;
using Left = wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major>;
using Sums = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;
template <typename Layout>
using Right = wmma::fragment<wmma::matrix_b, 16, 16, 16, half, Layout>;

/// Past the end, it repeats the last row.
__device__ void fetch(half* tile, const half* matrix, int first, int rows) {
  __syncwarp();
  for (int n = threadIdx.x * 8; n < 16 * size; n += 32 * 8) {
    const int row = min(first + n / size, rows - 1);
    __pipeline_memcpy_async(tile + n, matrix + (blockIdx.y * rows + row) * size + n % size, 16);
  }
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncwarp();
}

__global__ void two_passes(const half* q, const half* k, const half* v, half* out,
                           AttentionShape s) {
  alignas(32) __shared__ half tile[16 * size];
  alignas(32) __shared__ float square[16][16];
  alignas(32) __shared__ half weights[16][16];
  const int lane = threadIdx.x;
  const int i = blockIdx.x * 16 + lane;
  const int last = s.causal ? i + s.keys - s.queries : s.keys - 1;

  Left queries[size / 16];
  Sums totals[size / 16];
  fetch(tile, q, blockIdx.x * 16, s.queries);
  for (int d = 0; d < size; d += 16) {
    wmma::load_matrix_sync(queries[d / 16], tile + d, size);
    wmma::fill_fragment(totals[d / 16], 0);
  }

  float top = -INFINITY;
  float sum = 0;
  for (int pass = 0; pass < 2; ++pass) {
    for (int start = 0; start < s.keys; start += 16) {
      fetch(tile, k, start, s.keys);
      Sums scores;
      wmma::fill_fragment(scores, 0);
      for (int d = 0; d < size; d += 16) {
        Right<wmma::col_major> keys;
        wmma::load_matrix_sync(keys, tile + d, size);
        wmma::mma_sync(scores, queries[d / 16], keys, scores);
      }
      wmma::store_matrix_sync(&square[0][0], scores, 16, wmma::mem_row_major);
      __syncwarp();
      for (int j = 0; j < 16 && lane < 16; ++j) {
        const float score = square[lane][j] * rsqrtf(size);
        const bool seen = start + j <= last;
        if (pass == 0 && seen) top = fmaxf(top, score);
        if (pass == 0) continue;
        weights[lane][j] = __float2half(seen ? expf(score - top) : 0);
        sum += __half2float(weights[lane][j]);
      }
      if (pass == 0) continue;

      fetch(tile, v, start, s.keys);
      Left left;
      wmma::load_matrix_sync(left, &weights[0][0], 16);
      for (int d = 0; d < size; d += 16) {
        Right<wmma::row_major> values;
        wmma::load_matrix_sync(values, tile + d, size);
        wmma::mma_sync(totals[d / 16], left, values, totals[d / 16]);
      }
    }
  }

  for (int d = 0; d < size; d += 16) {
    __syncwarp();
    wmma::store_matrix_sync(&square[0][0], totals[d / 16], 16, wmma::mem_row_major);
    __syncwarp();
    for (int j = 0; j < 16 && lane < 16 && i < s.queries; ++j) {
      const float mean = last < 0 ? 0 : square[lane][j] / sum;
      out[(blockIdx.y * s.queries + i) * size + d + j] = __float2half(mean);
    }
  }
}

void attention_tensor(const half* q, const half* k, const half* v, half* out,
                      AttentionShape shape) {
  if (shape.heads == 0 || shape.queries == 0) return;
  two_passes<<<dim3((shape.queries + 15) / 16, shape.heads), 32>>>(q, k, v, out, shape);
}
