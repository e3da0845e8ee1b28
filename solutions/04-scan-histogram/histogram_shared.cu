// Task 4: each block counts into bins of its own, and adds them to the result once.
#include <algorithm>
#include <gpulab/gpulab.hpp>

#include "scan_histogram.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which a block counts its share of the bytes in shared memory, and
//| // then adds its bins to `counts`.
constexpr int block_size = 256;
constexpr int blocks_per_multiprocessor = 8;

__global__ void histogram_shared_kernel(const unsigned char* bytes, int n, unsigned* counts) {
  __shared__ unsigned bins[bin_count];
  for (int bin = threadIdx.x; bin < bin_count; bin += block_size) bins[bin] = 0;
  __syncthreads();  // or a late zero could wipe out an early count

  const int stride = gridDim.x * block_size;
  for (int i = blockIdx.x * block_size + threadIdx.x; i < n; i += stride) {
    atomicAdd(&bins[bytes[i]], 1u);
  }
  __syncthreads();  // or a bin could be sent off while some warp is still counting

  for (int bin = threadIdx.x; bin < bin_count; bin += block_size) {
    atomicAdd(&counts[bin], bins[bin]);
  }
}
// END SOLUTION

}  // namespace

void histogram_shared(const unsigned char* bytes, int n, unsigned* counts) {
  // BEGIN SOLUTION
  //| // TODO: clear `counts`, and launch few enough blocks that their bins pay off. Delete the
  //| // next line.
  //| gpulab::not_started();
  gpulab::check(cudaMemsetAsync(counts, 0, bin_count * sizeof(unsigned)));
  if (n == 0) return;
  // Every block pays for clearing and merging 256 bins, so launch only enough to fill the device.
  const int useful = gpulab::ceil_div(n, block_size);
  const int blocks = std::min(useful, blocks_per_multiprocessor * gpulab::multiprocessor_count());
  histogram_shared_kernel<<<blocks, block_size>>>(bytes, n, counts);
  gpulab::check_launch();
  // END SOLUTION
}
