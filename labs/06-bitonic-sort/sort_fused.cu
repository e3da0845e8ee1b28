// Task 4: any number of keys, with fewer trips to memory.
#include <climits>
#include <cstddef>
#include <gpulab/gpulab.hpp>

#include "bitonic_sort.hpp"

namespace {

// TODO: start from task 2, and make it sort any n without a padded copy. Then save loads. For
// example, let a thread load four keys, run two steps on them in registers, and store them: in
// shared memory as well as in global memory.

}  // namespace

void sort_fused(unsigned* keys, int n) {
  // TODO: run the passes. Delete the next line.
  gpulab::not_started();
}
