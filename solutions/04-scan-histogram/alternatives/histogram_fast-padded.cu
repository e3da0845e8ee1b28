// A copy of the bins for each lane, one after another, with a spare word to shift their banks.
#include <cstdint>
#include <gpulab/gpulab.hpp>

#include "scan_histogram.hpp"

__global__ void count_in_copies(const unsigned char* bytes, int n, unsigned* counts) {
  __shared__ unsigned copies[32][bin_count + 1];
  for (auto& copy : copies) copy[threadIdx.x] = 0;
  __syncthreads();

  unsigned* mine = copies[threadIdx.x % 32];
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const int head = min(n, static_cast<int>(-reinterpret_cast<std::uintptr_t>(bytes) % 4));
  const int words = (n - head) / 4;
  for (int i = thread; i < words; i += gridDim.x * blockDim.x) {
    const uchar4 four = reinterpret_cast<const uchar4*>(bytes + head)[i];
    atomicAdd(&mine[four.x], 1);
    atomicAdd(&mine[four.y], 1);
    atomicAdd(&mine[four.z], 1);
    atomicAdd(&mine[four.w], 1);
  }
  if (thread < head) atomicAdd(&mine[bytes[thread]], 1);
  if (const int i = head + 4 * words + thread; i < n) atomicAdd(&mine[bytes[i]], 1);
  __syncthreads();

  unsigned total = 0;
  for (const auto& copy : copies) total += copy[threadIdx.x];
  atomicAdd(&counts[threadIdx.x], total);
}

void histogram_fast(const unsigned char* bytes, int n, unsigned* counts) {
  gpulab::check(cudaMemset(counts, 0, bin_count * sizeof(unsigned)));
  count_in_copies<<<16, bin_count>>>(bytes, n, counts);
}
