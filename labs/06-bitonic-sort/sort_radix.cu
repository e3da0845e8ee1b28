// Challenge: a radix sort, from the lowest 8-bit digit to the highest. For each digit, three
// kernels count the keys of each tile, scan the counts, and move every key to its place.
#include <gpulab/gpulab.hpp>
#include <utility>

#include "bitonic_sort.hpp"

namespace {

// TODO: write the kernels of one pass. The lecture's section "A radix sort" has the steps. A
// pass must keep keys with equal digits in their order.

}  // namespace

void sort_radix(unsigned* keys, int n) {
  // TODO: run a pass for each digit, back and forth between `keys` and a
  // gpulab::ScratchBuffer. Delete the next line.
  gpulab::not_started();
}
