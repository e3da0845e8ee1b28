// Task 4: shared memory holds a ring of stages. While the warps multiply one, cp.async fills
// others.
#include <gpulab/ampere.hpp>
#include <gpulab/gpulab.hpp>

#include "tensor_cores.hpp"

namespace ptx = gpulab::ptx;

namespace {

// TODO: start from task 3. Give it two or more stages, fill them with cp.async, and start each
// copy at least one round before its K tile is multiplied.

}  // namespace

void gemm_pipelined(const half* a, const half* b, float* c, int m, int n, int k) {
  // TODO: launch a block for each tile of C. Delete the next line.
  gpulab::not_started();
}
