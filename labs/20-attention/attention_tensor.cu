// Task 5, a challenge: attention with both of its products on tensor cores.
#include <cuda_fp16.h>

#include <cfloat>
#include <cmath>
#include <gpulab/ampere.hpp>
#include <gpulab/gpulab.hpp>

#include "attention.hpp"

namespace {

// TODO: write task 4's algorithm with mma.sync, ldmatrix and cp.async. Give each warp queries
// of its own, and keep their scores and weights in its registers.

}  // namespace

void attention_tensor(const half* q, const half* k, const half* v, half* out,
                      AttentionShape shape) {
  // TODO: launch a block for each tile of queries in each head. Delete the next line.
  gpulab::not_started();
}
