// Task 5: each block keeps 32 copies of the bins, one for each lane, laid out so that a lane's copy
// lies in a bank of its own. The lanes of a warp then never collide, whatever they count.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gpulab/gpulab.hpp>

#include "scan_histogram.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which lanes that meet the same value do not queue for one counter.
//| // Load at least four bytes at a time, from an array that may start at any address.
constexpr int block_size = 1024;
constexpr int loads_in_flight = 2;  // 16-byte loads that a thread issues before it uses one
constexpr int blocks_per_multiprocessor = 2;

constexpr int warp_size = 32;
constexpr int tile_vectors = block_size * loads_in_flight;

using LaneBins = unsigned[bin_count][warp_size];

/// Atomic, because the same lane of every other warp shares this copy.
__device__ void count_byte(LaneBins& bins, unsigned byte) {
  atomicAdd(&bins[byte][threadIdx.x % warp_size], 1u);
}

__device__ void count_word(LaneBins& bins, unsigned word) {
#pragma unroll
  for (int shift = 0; shift < 32; shift += 8) count_byte(bins, (word >> shift) & 0xff);
}

/// The array is cut into a head that ends at a 16-byte boundary, whole vectors, and a tail.
__global__ void __launch_bounds__(block_size)
    histogram_fast_kernel(const unsigned char* bytes, std::size_t n, unsigned* counts) {
  __shared__ LaneBins bins;
  for (int i = threadIdx.x; i < bin_count * warp_size; i += block_size) {
    bins[i / warp_size][i % warp_size] = 0;
  }
  __syncthreads();  // or a late zero could wipe out an early count

  const std::size_t to_boundary = (16 - reinterpret_cast<std::uintptr_t>(bytes) % 16) % 16;
  const std::size_t head = to_boundary < n ? to_boundary : n;
  const std::size_t vector_count = (n - head) / 16;
  const uint4* vectors = reinterpret_cast<const uint4*>(bytes + head);

  for (std::size_t first = std::size_t{blockIdx.x} * tile_vectors + threadIdx.x;
       first < vector_count; first += std::size_t{gridDim.x} * tile_vectors) {
    uint4 loaded[loads_in_flight];
#pragma unroll
    for (int load = 0; load < loads_in_flight; ++load) {
      const std::size_t i = first + load * block_size;
      if (i < vector_count) loaded[load] = __ldg(&vectors[i]);
    }
#pragma unroll
    for (int load = 0; load < loads_in_flight; ++load) {
      if (first + load * block_size >= vector_count) break;
      count_word(bins, loaded[load].x);
      count_word(bins, loaded[load].y);
      count_word(bins, loaded[load].z);
      count_word(bins, loaded[load].w);
    }
  }
  if (blockIdx.x == 0) {
    const std::size_t in_tail = head + 16 * vector_count + threadIdx.x;
    if (threadIdx.x < head) count_byte(bins, bytes[threadIdx.x]);
    if (in_tail < n) count_byte(bins, bytes[in_tail]);
  }
  __syncthreads();  // or the copies could be added up while some warp is still counting

  // Each thread starts at a different copy, so these reads avoid bank conflicts too.
  for (int bin = threadIdx.x; bin < bin_count; bin += block_size) {
    unsigned total = 0;
    for (int copy = 0; copy < warp_size; ++copy) total += bins[bin][(bin + copy) % warp_size];
    if (total != 0) atomicAdd(&counts[bin], total);
  }
}
// END SOLUTION

}  // namespace

void histogram_fast(const unsigned char* bytes, int n, unsigned* counts) {
  // BEGIN SOLUTION
  //| // TODO: clear `counts`, and launch the kernel. Delete the next line.
  //| gpulab::not_started();
  gpulab::check(cudaMemsetAsync(counts, 0, bin_count * sizeof(unsigned)));
  if (n == 0) return;
  // Clearing and adding up the bins costs the same for every block, so there are few blocks.
  const int useful = n / (16 * tile_vectors) + 1;
  const int blocks = std::min(useful, blocks_per_multiprocessor * gpulab::multiprocessor_count());
  histogram_fast_kernel<<<blocks, block_size>>>(bytes, n, counts);
  gpulab::check_launch();
  // END SOLUTION
}
