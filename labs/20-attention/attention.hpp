// The contracts of lab 20. README.md says how each task is graded.
//
// Every pointer is to device memory. Arrays are row-major, start on a 16-byte boundary, do not
// overlap, and have at most 2^30 elements. An output holds garbage on entry. If it has no elements,
// there is nothing to do, and every pointer may be null.
//
// Work in float, and form sums in any order. expf, __expf and exp2f are all accurate enough. A
// function need not wait for its kernels.
#pragma once

#include <cuda_fp16.h>

/// Turns each row of `scores` into a row of `weights`. Both are rows x cols.
///
///   weight[c] = exp(score[c]) / (exp(score[0]) + ... + exp(score[cols - 1]))
///
/// A score is any finite float, up to FLT_MAX in size, or -INFINITY. That means "masked", and its
/// weight is exactly 0. If a whole row is masked, all its weights are 0.
/// `rows` and `cols` are each from 0 to 2^20.
void softmax_rows(const float* scores, float* weights, int rows, int cols);

/// The same, but it reads each score at most twice.
void softmax_online(const float* scores, float* weights, int rows, int cols);

/// Adds `x` and `residual`, and normalises each row of the sum. They and `out` are rows x cols.
/// `gain` and `bias` have `cols` elements, and serve every row. For one row:
///
///   s[c]     = x[c] + residual[c]
///   mean     = (the sum of s[c]) / cols
///   variance = (the sum of (s[c] - mean)^2) / cols
///   out[c]   = (s[c] - mean) / sqrt(variance + epsilon) * gain[c] + bias[c]
///
/// No value is above 10^6 in size, and `epsilon` is from 10^-12 to 1. A row's mean is at most
/// 10,000 times sqrt(variance + epsilon) in size, and its variance may be 0.
/// `rows` is from 0 to 2^20, and `cols` from 0 to max_norm_cols.
void layer_norm(const float* x, const float* residual, const float* gain, const float* bias,
                float* out, int rows, int cols, float epsilon);
constexpr int max_norm_cols = 8192;

struct AttentionShape {
  int heads;    // from 0 to 1,024
  int queries;  // in each head, from 0 to 16,384
  int keys;     // in each head, from 1 to 16,384
  bool causal = false;
};

/// `q` and `out` are heads x queries x head_size. `k` and `v` are heads x keys x head_size. Each
/// head is a problem of its own, in which q[i], k[j], v[j] and out[i] are rows of head_size values:
///
///   score[i][j] = dot(q[i], k[j]) / sqrt(head_size)
///   weight[i]   = the softmax of score[i], over the keys that query i sees
///   out[i]      = the sum over those keys of weight[i][j] * v[j]
///
/// A query sees every key, unless `causal` is set. Then query i sees key j only if
/// j <= i + keys - queries, so the last query sees them all. If it sees none, out[i] is all zeros.
/// No value is above 1,000 in size, and no score above 30,000.
void attention_tiled(const float* q, const float* k, const float* v, float* out,
                     AttentionShape shape);
constexpr int tiled_head_size = 32;

/// The challenge: the same on tensor cores. Scores and sums are floats, but a weight may be rounded
/// to half before it multiplies v.
void attention_tensor(const half* q, const half* k, const half* v, half* out, AttentionShape shape);
constexpr int tensor_head_size = 128;
