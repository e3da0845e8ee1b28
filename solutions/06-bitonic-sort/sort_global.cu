// Task 1: the bitonic network, with a launch for each step and a thread for each comparator.
#include <gpulab/gpulab.hpp>

#include "bitonic_sort.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel that runs one step of the network. A thread finds its two keys, and
//| // puts them in order.
constexpr int block_size = 256;

// Compares key i with key i ^ flipped_bits, for each i whose `stride` bit is 0.
__global__ void sort_global_step(unsigned* keys, int pairs, int stride, int flipped_bits) {
  const int pair = blockIdx.x * block_size + threadIdx.x;
  if (pair >= pairs) return;
  const int low = 2 * pair - (pair & (stride - 1));  // the pair's number, with a 0 bit put in
  const int high = low ^ flipped_bits;

  const unsigned first = keys[low];
  const unsigned second = keys[high];
  if (first > second) {
    keys[low] = second;
    keys[high] = first;
  }
}
// END SOLUTION

}  // namespace

void sort_global(unsigned* keys, int n) {
  // BEGIN SOLUTION
  //| // TODO: launch the steps of each stage in turn. Delete the next line.
  //| gpulab::not_started();
  const int pairs = n / 2;
  const int blocks = gpulab::ceil_div(pairs, block_size);

  // A stage merges sorted runs in twos. Its first step compares mirror images.
  for (int run = 1; run < n; run *= 2) {
    sort_global_step<<<blocks, block_size>>>(keys, pairs, run, 2 * run - 1);
    for (int stride = run / 2; stride > 0; stride /= 2) {
      sort_global_step<<<blocks, block_size>>>(keys, pairs, stride, stride);
    }
  }
  gpulab::check_launch();
  // END SOLUTION
}
