// Task 2: each warp multiplies 16 x 16 fragments, which it loads from shared tiles.
#include <mma.h>

#include <gpulab/gpulab.hpp>

#include "tensor_cores.hpp"

namespace wmma = nvcuda::wmma;

namespace {

// TODO: write a kernel in which a block copies K tiles of A and B to shared memory, with zeros
// past the edges, and its warps multiply fragments of them. A fragment is stored whole, so the
// sums must pass through shared memory too, at least at the edges of C.

}  // namespace

void gemm_wmma(const half* a, const half* b, float* c, int m, int n, int k) {
  // TODO: launch a block for each tile of C. Delete the next line.
  gpulab::not_started();
}
