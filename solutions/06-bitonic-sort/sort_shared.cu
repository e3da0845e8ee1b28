// Task 2: steps that stay inside a tile run in shared memory, many to a launch.
#include <algorithm>
#include <gpulab/gpulab.hpp>

#include "bitonic_sort.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: keep task 1's kernel for the long strides. Add one that sorts each tile in shared
//| // memory, and one that runs the last steps of a later stage there.
constexpr int block_size = 512;
constexpr int max_tile_size = 4096;

// One comparator of the step in which key i meets key i ^ flipped_bits, in either kind of memory.
__device__ void order_pair(unsigned* keys, int pair, int stride, int flipped_bits) {
  const int low = 2 * pair - (pair & (stride - 1));  // the pair's number, with a 0 bit put in
  const int high = low ^ flipped_bits;
  const unsigned first = keys[low];
  const unsigned second = keys[high];
  if (first > second) {
    keys[low] = second;
    keys[high] = first;
  }
}

// Only used when there are several tiles, so the pairs fill their blocks exactly.
__global__ void sort_shared_global_step(unsigned* keys, int stride, int flipped_bits) {
  order_pair(keys, blockIdx.x * block_size + threadIdx.x, stride, flipped_bits);
}

__device__ void step_in_tile(unsigned* tile, int size, int stride, int flipped_bits) {
  for (int pair = threadIdx.x; pair < size / 2; pair += block_size) {
    order_pair(tile, pair, stride, flipped_bits);
  }
  __syncthreads();  // or a key could be read before its comparator has stored it
}

// The end of a stage: the steps with strides from `longest` down to 1.
__device__ void clean_tile(unsigned* tile, int size, int longest) {
  for (int stride = longest; stride > 0; stride /= 2) step_in_tile(tile, size, stride, stride);
}

// Sorts each tile from scratch, or finishes a stage whose steps across tiles are done.
__global__ void sort_shared_tile_pass(unsigned* keys, int size, bool from_scratch) {
  __shared__ unsigned tile[max_tile_size];
  unsigned* const home = keys + blockIdx.x * size;
  for (int i = threadIdx.x; i < size; i += block_size) tile[i] = home[i];
  __syncthreads();  // or the first step could read a key that has not arrived

  if (from_scratch) {
    for (int run = 1; run < size; run *= 2) {
      step_in_tile(tile, size, run, 2 * run - 1);
      clean_tile(tile, size, run / 2);
    }
  } else {
    clean_tile(tile, size, size / 2);
  }
  for (int i = threadIdx.x; i < size; i += block_size) home[i] = tile[i];
}
// END SOLUTION

}  // namespace

void sort_shared(unsigned* keys, int n) {
  // BEGIN SOLUTION
  //| // TODO: sort the tiles, and then run the later stages. n may be less than a tile. Delete the
  //| // next line.
  //| gpulab::not_started();
  if (n < 2) return;
  const int tile_size = std::min(n, max_tile_size);
  const int tiles = n / tile_size;
  const int blocks = n / 2 / block_size;

  sort_shared_tile_pass<<<tiles, block_size>>>(keys, tile_size, true);
  for (int run = tile_size; run < n; run *= 2) {
    sort_shared_global_step<<<blocks, block_size>>>(keys, run, 2 * run - 1);
    for (int stride = run / 2; stride >= tile_size; stride /= 2) {
      sort_shared_global_step<<<blocks, block_size>>>(keys, stride, stride);
    }
    sort_shared_tile_pass<<<tiles, block_size>>>(keys, tile_size, false);
  }
  gpulab::check_launch();
  // END SOLUTION
}
