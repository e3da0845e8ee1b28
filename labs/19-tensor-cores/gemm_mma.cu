// Task 3: ldmatrix and mma.sync in place of WMMA. Each lane now names its own row, so the tiles can
// be swizzled, and it knows which sums it holds, so they go straight to C.
#include <gpulab/ampere.hpp>
#include <gpulab/gpulab.hpp>

#include "tensor_cores.hpp"

namespace ptx = gpulab::ptx;

namespace {

// TODO: write a kernel that copies K tiles of A and B to shared memory 16 bytes at a time, loads
// them with ldmatrix, and multiplies with mma.sync. ampere.hpp has the instructions. Get it right
// with plain row-major K tiles first, and then add the swizzle.

}  // namespace

void gemm_mma(const half* a, const half* b, float* c, int m, int n, int k) {
  // TODO: launch a block for each tile of C. Delete the next line.
  gpulab::not_started();
}
