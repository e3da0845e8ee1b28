// The challenge. One thread keeps a ring of stages filled through TMA, and two warpgroups multiply
// them with wgmma. A block works through many tiles, so the next loads while this one is stored.
#include <algorithm>
#include <gpulab/gpulab.hpp>
#include <gpulab/hopper.hpp>

#include "tensor_cores.hpp"

namespace ptx = gpulab::ptx;

namespace {

// TODO: write a kernel with a producer that starts TMA loads, and consumers that run wgmma.
// hopper.hpp has the instructions. Begin with one stage and one warpgroup that does both jobs.

}  // namespace

void gemm_hopper(const half* a, const half* b, float* c, int m, int n, int k) {
  // TODO: make the tensor maps, and launch the kernel. Delete the next line.
  gpulab::not_started();
}
