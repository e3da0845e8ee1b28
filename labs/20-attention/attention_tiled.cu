// Task 4: attention that uses each score as soon as it is made, and never stores it.
#include <cfloat>
#include <cmath>
#include <gpulab/gpulab.hpp>

#include "attention.hpp"

namespace {

// TODO: write a kernel in which a block takes a tile of queries, and walks along the keys. It
// shares each tile of K and V through shared memory. Each query keeps a running maximum, a
// running sum, and a running total of the rows of V.

}  // namespace

void attention_tiled(const float* q, const float* k, const float* v, float* out,
                     AttentionShape shape) {
  // TODO: launch a block for each tile of queries in each head. Delete the next line.
  gpulab::not_started();
}
