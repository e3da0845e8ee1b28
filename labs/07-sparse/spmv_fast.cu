// Challenge: balanced and coalesced at once, whatever the lengths of the rows.
#include <gpulab/gpulab.hpp>

#include "sparse.hpp"

// Headers of your own can go here.

namespace {

// TODO: give every block the same amount of work, counting rows as well as entries. Load the
// entries as coalesced as in task 3, and keep atomics for the rows that blocks share.

}  // namespace

void spmv_fast(Csr a, const float* x, float* y) {
  // TODO: leave the product in y. gpulab::ScratchBuffer gives cheap working space. Delete the
  // next line.
  gpulab::not_started();
}
