// Mistakes with CUB and cuRAND.
// clang-format off
#include <curand_kernel.h>

#include <cub/cub.cuh>

#include "cases.cuh"

using Reduce = cub::BlockReduce<int, 64>;
using Scan = cub::BlockScan<int, 64>;
void launch(void (*kernel)(int*), int threads = 64) { const Array<int> out(128); kernel<<<1, threads>>>(out.data()); }

__global__ void two_sums(int* out) {
  __shared__ Reduce::TempStorage storage;
  const int first = Reduce(storage).Sum(1);
  const int second = Reduce(storage).Sum(2);  // FAULT reduce_again: race "`storage`"
  if (threadIdx.x == 0) *out = first + second;
}
CASE(reduce_again) { launch(two_sums); }
__global__ void tiles(int* out) {
  __shared__ Scan::TempStorage storage;
  auto prefix = [](int total) { return total; };
  for (int i = 0; i < 2; ++i) Scan(storage).ExclusiveSum(i, out[i * 64 + threadIdx.x], prefix);  // FAULT scan_again: race "TempStorage"
}
CASE(scan_again) { launch(tiles); }
__global__ void everywhere(int* out) {
  const int most = Reduce().Reduce(1, cub::Max());
  out[most] = 1;  // FAULT other_threads: out-of-bounds
}
CASE(other_threads) { launch(everywhere); }
__global__ void sum(int* out) { const int all = Reduce().Sum(1); if (threadIdx.x == 0) *out = all; }  // FAULT small_block: uninitialized-read
CASE(small_block) { launch(sum, 32); }

template <class In, class Out> void scan(In in, Out out, int n, size_t bytes = 1) {
  const Array<char> scratch(1);
  cub::DeviceScan::InclusiveSum(scratch.data(), bytes, in, out, n);  // FAULT overrun: out-of-bounds
}
CASE(overrun) { const Array<int> in(5), out(4); scan(in.data(), out.data(), 5); }
CASE(no_query) { const Array<int> a(4); size_t bytes = 0; cub::DeviceReduce::Sum(a.data(), bytes, a.data(), a.data(), 4); }  // FAULT no_query: invalid-launch "temp_storage_bytes"
CASE(host_result) { const Array<int> a(4); size_t bytes = 4; int sum = 0; cub::DeviceReduce::Sum(a.data(), bytes, a.data() + 1, &sum, 3); }  // FAULT host_result: host-pointer "`d_out`"
CASE(in_place) { const Array<int> a(4); size_t bytes = 4; cub::DeviceRadixSort::SortKeys(a.data(), bytes, a.data() + 1, a.data() + 1, 3); }  // FAULT in_place: race "same array"

__global__ void unseeded(int* out) { curandState state; *out = static_cast<int>(curand(&state)); }  // FAULT unseeded: uninitialized-read "`state`"
CASE(unseeded) { launch(unseeded, 1); }
curandGenerator_t generator;
void create(curandRngType_t type = CURAND_RNG_PSEUDO_DEFAULT) { curandCreateGenerator(&generator, type); }  // FAULT sobol: unsupported "Sobol"
CASE(sobol) { create(CURAND_RNG_QUASI_SOBOL32); }
CASE(host_array) { float a[2]; create(); curandGenerateUniform(generator, a, 2); curandDestroyGenerator(generator); }  // FAULT host_array: host-pointer
CASE(odd_count) { const Array<float> a(3); create(); curandGenerateNormal(generator, a.data(), 3, 0, 1); curandDestroyGenerator(generator); }  // FAULT odd_count: invalid-launch "even"
CASE(device_array) { const Array<float> a(2); curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT); curandGenerateUniform(generator, a.data(), 2); }  // FAULT device_array: device-pointer
