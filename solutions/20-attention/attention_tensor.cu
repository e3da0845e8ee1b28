// Task 5, a challenge: attention with both of its products on tensor cores.
#include <cuda_fp16.h>

#include <cfloat>
#include <cmath>
#include <gpulab/ampere.hpp>
#include <gpulab/gpulab.hpp>

#include "attention.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write task 4's algorithm with mma.sync, ldmatrix and cp.async. Give each warp queries
//| // of its own, and keep their scores and weights in its registers.
namespace ptx = gpulab::ptx;

constexpr int head_size = tensor_head_size;
constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;

// A warp owns bands of 16 queries. With two, each fragment of K or V that it loads is used twice.
constexpr int bands = 2;
constexpr int warps = 4;
constexpr int block_size = warps * warp_size;
constexpr int query_tile = warps * bands * 16;
constexpr int key_tile = 48;  // with 64, the scores no longer fit into the registers

// The padding puts the eight rows that ldmatrix reads together into different banks.
using Row = half[head_size + 8];
struct alignas(16) Tiles {
  Row q[query_tile];
  Row k[key_tile];
  Row v[key_tile];
};

/// A lane's part of a 16 x 16 matrix of halves: a pair from each 8 x 8 quarter.
using Operand = unsigned[4];

/// A lane's part of a 16 x 8 matrix of floats. Element 2r + c is in row lane / 4 + 8r and in column
/// lane % 4 * 2 + c. So four neighbouring lanes share a row.
using Accumulator = float[4];

/// Starts to copy rows of `matrix`, from `first`. Past the end it stores zeros, so that a weight of
/// 0 never meets a NaN.
template <int height>
__device__ void start_copy(Row (&tile)[height], const half* matrix, int first, int rows) {
  constexpr int threads_per_row = head_size / 8;
  const int row = threadIdx.x / threads_per_row;
  const int col = threadIdx.x % threads_per_row * 8;
  const half* source = matrix + (first + row) * head_size + col;
#pragma unroll
  for (int down = 0; down < height; down += block_size / threads_per_row) {
    ptx::cp_async_16(&tile[row + down][col], source + down * head_size, down < rows - first - row);
  }
  ptx::cp_async_commit_group();
}

/// One instruction. exp2f adds several, for results below FLT_MIN.
__device__ float fast_exp2(float x) {
  float power;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(x));
  return power;
}

__device__ unsigned pack(float low, float high) {
  const __half2_raw halves = __floats2half2_rn(low, high);
  return halves.x | static_cast<unsigned>(halves.y) << 16;
}

/// What a lane knows of one band of 16 queries.
struct Band {
  Accumulator scores[key_tile / 8];  // of the current tile, and then its weights
  Accumulator totals[head_size / 8] = {};
  float maximum[2] = {-FLT_MAX, -FLT_MAX};  // finite, so that masks never give inf - inf
  float sum[2] = {};                        // over this lane's columns only
};

/// scores = Q K^T. A row of K is a column of K^T, which is the layout that mma wants.
__device__ void find_scores(Band (&band)[bands], const Row* q, const Row* k, int lane) {
#pragma unroll
  for (Band& b : band) {
#pragma unroll
    for (Accumulator& s : b.scores) s[0] = s[1] = s[2] = s[3] = 0;
  }
#pragma unroll
  for (int d = 0; d < head_size; d += 16) {
    Operand queries[bands];
#pragma unroll
    for (int b = 0; b < bands; ++b) {
      ptx::ldmatrix_x4(queries[b], &q[16 * b + lane % 16][d + lane / 16 * 8]);
    }
#pragma unroll
    for (int j = 0; j < key_tile; j += 16) {
      Operand keys;
      ptx::ldmatrix_x4(keys, &k[j + lane / 16 * 8 + lane % 8][d + lane / 8 % 2 * 8]);
#pragma unroll
      for (int b = 0; b < bands; ++b) {
        ptx::mma_m16n8k16(band[b].scores[j / 8], queries[b], keys[0], keys[1]);
        ptx::mma_m16n8k16(band[b].scores[j / 8 + 1], queries[b], keys[2], keys[3]);
      }
    }
  }
}

/// Masks all but the first `visible` keys of the tile, in the lane's row r.
__device__ void mask(Band& band, int r, int visible, int lane) {
#pragma unroll
  for (int j = 0; j < key_tile; j += 8) {
#pragma unroll
    for (int c = 0; c < 2; ++c) {
      if (j + lane % 4 * 2 + c >= visible) band.scores[j / 8][2 * r + c] = -INFINITY;
    }
  }
}

/// One step of the online softmax, in the lane's row r. It works in powers of 2.
__device__ void turn_scores_into_weights(Band& band, int r) {
  const float scale = 1.44269504f / sqrtf(head_size);  // log2(e) / sqrt(head_size)
  float top = -INFINITY;
#pragma unroll
  for (const Accumulator& s : band.scores) top = fmaxf(top, fmaxf(s[2 * r], s[2 * r + 1]));
  top = fmaxf(top, __shfl_xor_sync(all_lanes, top, 1));
  top = fmaxf(top, __shfl_xor_sync(all_lanes, top, 2));
  const float maximum = fmaxf(band.maximum[r], top * scale);

  const float shrink = fast_exp2(band.maximum[r] - maximum);
  band.maximum[r] = maximum;
  band.sum[r] *= shrink;
#pragma unroll
  for (Accumulator& total : band.totals) {
    total[2 * r] *= shrink;
    total[2 * r + 1] *= shrink;
  }
#pragma unroll
  for (Accumulator& s : band.scores) {
    s[2 * r] = fast_exp2(s[2 * r] * scale - maximum);
    s[2 * r + 1] = fast_exp2(s[2 * r + 1] * scale - maximum);
    band.sum[r] += s[2 * r] + s[2 * r + 1];
  }
}

/// totals += weights V. Two accumulators side by side have the layout of a left operand, so the
/// weights stay in the lanes that made them.
__device__ void add_values(Band (&band)[bands], const Row* v, int lane) {
#pragma unroll
  for (int j = 0; j < key_tile; j += 16) {
    Operand weights[bands];
#pragma unroll
    for (int b = 0; b < bands; ++b) {
      const Accumulator& left = band[b].scores[j / 8];
      const Accumulator& right = band[b].scores[j / 8 + 1];
      weights[b][0] = pack(left[0], left[1]);
      weights[b][1] = pack(left[2], left[3]);
      weights[b][2] = pack(right[0], right[1]);
      weights[b][3] = pack(right[2], right[3]);
    }
#pragma unroll
    for (int d = 0; d < head_size; d += 16) {
      Operand values;
      ptx::ldmatrix_x4_trans(values, &v[j + lane % 16][d + lane / 16 * 8]);
#pragma unroll
      for (int b = 0; b < bands; ++b) {
        ptx::mma_m16n8k16(band[b].totals[d / 8], weights[b], values[0], values[1]);
        ptx::mma_m16n8k16(band[b].totals[d / 8 + 1], weights[b], values[2], values[3]);
      }
    }
  }
}

/// Query i sees this many keys, counted from key 0. None, if it is negative.
__device__ int keys_seen(int i, AttentionShape shape) {
  return shape.causal ? min(i + 1 + shape.keys - shape.queries, shape.keys) : shape.keys;
}

__global__ void __launch_bounds__(block_size)
    attention_tensor_kernel(const half* q, const half* k, const half* v, half* out,
                            AttentionShape shape) {
  extern __shared__ Tiles shared[];
  Tiles& tiles = shared[0];
  q += blockIdx.y * shape.queries * head_size;
  out += blockIdx.y * shape.queries * head_size;
  k += blockIdx.y * shape.keys * head_size;
  v += blockIdx.y * shape.keys * head_size;

  const int lane = threadIdx.x % warp_size;
  const int warp_top = threadIdx.x / warp_size * bands * 16;
  const int first_query = blockIdx.x * query_tile;
  const auto query = [&](int b, int r) {
    return first_query + warp_top + 16 * b + 8 * r + lane / 4;
  };
  const int seen_by_all = keys_seen(first_query, shape);
  const int seen_by_any = keys_seen(first_query + query_tile - 1, shape);

  if (seen_by_any > 0) {
    start_copy(tiles.q, q, first_query, shape.queries);
    start_copy(tiles.k, k, 0, shape.keys);
  }

  // V arrives while K is in use, and the next K while V is in use. So one buffer for each will do.
  Band band[bands];
  for (int first_key = 0; first_key < seen_by_any; first_key += key_tile) {
    const int next_key = first_key + key_tile;
    ptx::cp_async_wait_group<0>();
    __syncthreads();  // all of K has arrived, and no warp still reads the old V
    start_copy(tiles.v, v, first_key, shape.keys);
    find_scores(band, &tiles.q[warp_top], tiles.k, lane);

    ptx::cp_async_wait_group<0>();
    __syncthreads();  // all of V has arrived, and no warp still reads K
    if (next_key < seen_by_any) start_copy(tiles.k, k, next_key, shape.keys);
    if (next_key > seen_by_all) {
#pragma unroll
      for (int b = 0; b < bands; ++b) {
        mask(band[b], 0, keys_seen(query(b, 0), shape) - first_key, lane);
        mask(band[b], 1, keys_seen(query(b, 1), shape) - first_key, lane);
      }
    }
#pragma unroll
    for (Band& b : band) {
      turn_scores_into_weights(b, 0);
      turn_scores_into_weights(b, 1);
    }
    add_values(band, tiles.v, lane);
  }

#pragma unroll
  for (int b = 0; b < bands; ++b) {
#pragma unroll
    for (int r = 0; r < 2; ++r) {
      float sum = band[b].sum[r];
      sum += __shfl_xor_sync(all_lanes, sum, 1);
      sum += __shfl_xor_sync(all_lanes, sum, 2);
      if (query(b, r) >= shape.queries) continue;
      const float inverse = sum > 0 ? 1 / sum : 0;
      half2* pairs = reinterpret_cast<half2*>(&out[query(b, r) * head_size]) + lane % 4;
#pragma unroll
      for (int d = 0; d < head_size; d += 8) {
        const float* total = &band[b].totals[d / 8][2 * r];
        pairs[d / 2] = __floats2half2_rn(total[0] * inverse, total[1] * inverse);
      }
    }
  }
}
// END SOLUTION

}  // namespace

void attention_tensor(const half* q, const half* k, const half* v, half* out,
                      AttentionShape shape) {
  // BEGIN SOLUTION
  //| // TODO: launch a block for each tile of queries in each head. Delete the next line.
  //| gpulab::not_started();
  if (shape.heads == 0 || shape.queries == 0) return;
  gpulab::check(cudaFuncSetAttribute(attention_tensor_kernel,
                                     cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Tiles)));
  const dim3 grid(gpulab::ceil_div(shape.queries, query_tile), shape.heads);
  attention_tensor_kernel<<<grid, block_size, sizeof(Tiles)>>>(q, k, v, out, shape);
  gpulab::check_launch();
  // END SOLUTION
}
