// Task 3, register tiling: each thread computes a thread tile of C, and so uses each value that it
// loads several times.
#include <gpulab/gpulab.hpp>

#include "matmul.hpp"

namespace {

// TODO: write a kernel in which a thread keeps a small tile of sums, 4 x 4 or more, in a local
// array. For each step along k it copies a few values of A and of B from shared memory into
// local variables, and multiplies each of the first by each of the second.

}  // namespace

void matmul_registers(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: launch a block for each tile of C. Delete the next line.
  gpulab::not_started();
}
