// Measures the constants of the time model on a real GPU. The simulator's cards.hpp has them.
//
//   nvcc -O3 -std=c++20 -gencode arch=compute_90a,code=sm_90a -Icommon/include card_constants.cu
//
// For another card, give -arch=native. Each kernel presses on one limit, and on nothing else.
#include <algorithm>
#include <cstdio>
#include <gpulab/gpulab.hpp>
#include <gpulab/hopper.hpp>
#include <numeric>
#include <random>
#include <vector>

namespace {

constexpr int block_size = 256;
constexpr int mib = 1 << 20;
constexpr int rounds = 4096;

/// The median of five runs, after one to warm up.
template <typename Run>
double seconds(Run run) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  gpulab::check(cudaEventCreate(&start));
  gpulab::check(cudaEventCreate(&stop));
  std::vector<float> times(6);
  for (float& milliseconds : times) {
    gpulab::check(cudaEventRecord(start));
    run();
    gpulab::check(cudaEventRecord(stop));
    gpulab::check(cudaEventSynchronize(stop));
    gpulab::check(cudaEventElapsedTime(&milliseconds, start, stop));
  }
  gpulab::check_launch();
  gpulab::check(cudaEventDestroy(start));
  gpulab::check(cudaEventDestroy(stop));
  std::sort(times.begin() + 1, times.end());
  return times[3] / 1e3;
}

__device__ int thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void nothing() {}

__global__ void spin(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) continue;
}

__global__ void copy(const int4* in, int4* out) { out[thread_number()] = in[thread_number()]; }

/// Every lane has a line of its own, in 8 MiB, which fits into L2.
__global__ void store_lines(int* out) { out[thread_number() * 32U % (2 * mib)] = 1; }

__global__ void load_lines(int* data) {
  int sum = 0;
  for (unsigned i = 0; i < 8; ++i)
    sum += __ldcg(&data[(thread_number() + i * 8192) * 32U % (2 * mib)]);
  if (sum == -1) *data = 0;
}

/// Every lane has a sector of its own, anywhere in 1 GiB.
__global__ void store_at_random(float* out) {
  unsigned bits = thread_number() * 0x9e3779b1U;
  bits = (bits ^ bits >> 15) * 0x85ebca6bU;
  out[(bits >> 7) * 8] = 1;
}

/// Each load needs the one before it.
__global__ void chase(const int* next, int* out) {
  int at = *out;
  for (int i = 0; i < 4 * rounds; ++i) at = next[at];
  *out = at;
}

__global__ void dependent_arithmetic(float* out) {
  float x = *out;
#pragma unroll 64
  for (int i = 0; i < 64 * rounds; ++i) x = x * x + 0.25f;
  *out = x;
}

/// Each iteration must wait for its test, and then for the jump back.
__global__ void dependent_branches(float* out, float limit) {
  float x = 0;
#pragma unroll 1
  while (x < limit) x += 1;
  *out = x;
}

__global__ void barriers() {
  for (int i = 0; i < 16 * rounds; ++i) __syncthreads();
}

/// A warp's lanes add to `words` words, which lie `stride` apart.
__global__ void add_globally(float* sums, int words, int stride) {
  atomicAdd(&sums[threadIdx.x % words * stride], 1.0f);
}

/// The lanes of a warp all add to one word.
__global__ void add_in_shared(float* out) {
  __shared__ float sums[block_size / 32];
  float& sum = sums[threadIdx.x / 32];
  sum = 0;
  __syncthreads();
  for (int i = 0; i < 64; ++i) atomicAdd(&sum, out[0] + 1);
  __syncthreads();
  out[1] = sum;
}

__global__ void warp_products(float* out) {
#if __CUDA_ARCH__ >= 800
  const unsigned a[4] = {threadIdx.x, 1, 2, 3};
  float sums[8][4] = {};
  for (int i = 0; i < rounds; ++i) {
    for (auto& each : sums) gpulab::ptx::mma_m16n8k16(each, a, a[0], a[1]);
  }
  for (const auto& each : sums) out[thread_number()] += each[0];
#endif
}

__global__ void warpgroup_products(float* out) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  namespace ptx = gpulab::ptx;
  __shared__ __align__(1024) half tile[4 * 64 * 64];
  for (int i = threadIdx.x; i < 4 * 64 * 64; i += block_size) tile[i] = i * 37 % 101 - 50;
  ptx::fence_proxy_async();
  __syncthreads();
  float sums[128] = {};
  for (int i = 0; i < rounds; ++i) {
    ptx::wgmma_fence();
    ptx::wgmma_m64n256k16(sums, ptx::descriptor(tile), ptx::descriptor(tile, 8192));
  }
  ptx::wgmma_commit_group();
  ptx::wgmma_wait_group<0>(sums);
  out[thread_number()] = sums[0];
#endif
}

/// The seconds of one load, on a random round trip through so many bytes.
double latency(std::size_t bytes) {
  std::vector<int> lines(bytes / 128);
  std::iota(lines.begin(), lines.end(), 0);
  std::shuffle(lines.begin(), lines.end(), std::mt19937(std::random_device()()));
  std::vector<int> next(bytes / sizeof(int));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    next[32 * lines[i]] = 32 * lines[(i + 1) % lines.size()];
  }
  const gpulab::DeviceBuffer<int> trip(next);
  gpulab::DeviceBuffer<int> at(std::vector<int>{0});
  return seconds([&] { chase<<<1, 1>>>(trip.data(), at.data()); }) / (4 * rounds);
}

void show(const char* name, double value) { std::printf("%-28s %.4g\n", name, value); }

}  // namespace

int main() {
  const gpulab::Device gpu = gpulab::current_device();
  std::printf("%s\n", gpu.name.c_str());
  gpulab::DeviceBuffer<float> memory(512 * mib);
  gpulab::check(cudaMemset(memory.data(), 0, memory.bytes()));
  float* floats = memory.data();
  auto* vectors = reinterpret_cast<int4*>(floats);

  const double hertz = 1e8 / seconds([] { spin<<<1, 1>>>(100'000'000); });
  const auto cycles = [&](auto run) { return hertz * seconds(run); };
  show("gigahertz", hertz / 1e9);
  // Behind a long kernel, launches queue up, so the host's speed does not count.
  const auto launches = [](int count) {
    return seconds([=] {
      spin<<<1, 1>>>(10'000'000);
      for (int i = 0; i < count; ++i) nothing<<<1, 1>>>();
    });
  };
  show("launch_microseconds", 1e6 * (launches(500) - launches(0)) / 500);
  const auto launches_with_events = [](int count) {
    return seconds([=] {
      cudaEvent_t event = nullptr;
      gpulab::check(cudaEventCreate(&event));
      spin<<<1, 1>>>(10'000'000);
      for (int i = 0; i < count; ++i) {
        nothing<<<1, 1>>>();
        gpulab::check(cudaEventRecord(event));
      }
      gpulab::check(cudaEventDestroy(event));
    });
  };
  show("event_microseconds", 1e6 * (launches_with_events(200) - launches(200)) / 200);
  show("block_start_cycles", cycles([] { nothing<<<4 * mib, block_size>>>(); }) / (4 * mib));
  const double bytes_per_second =
      static_cast<double>(memory.bytes()) /
      seconds([&] { copy<<<64 * mib / block_size, block_size>>>(vectors, vectors + 64 * mib); });
  show("dram_gb_per_second", bytes_per_second / 1e9);
  show("partial_store_bytes", bytes_per_second / (8 * mib) * seconds([&] {
                                store_at_random<<<8 * mib / block_size, block_size>>>(floats);
                              }));
  auto* integers = reinterpret_cast<int*>(floats);
  const double stores =
      cycles([&] { store_lines<<<64 * mib / block_size, block_size>>>(integers); });
  const double loads = cycles([&] { load_lines<<<8 * mib / block_size, block_size>>>(integers); });
  show("l2_requests_per_cycle", 64 * mib / stores);
  show("l2_loads_per_store", stores / loads);
  show("l1_latency", hertz * latency(16 << 10));
  show("l2_latency", hertz * latency(2 * mib));
  show("dram_latency", hertz * latency(512 * mib));
  const double arithmetic = cycles([&] { dependent_arithmetic<<<1, 1>>>(floats); }) / (64 * rounds);
  show("arithmetic_latency", arithmetic);
  // Its sum and its test are arithmetic.
  show("branch_latency",
       cycles([&] { dependent_branches<<<1, 1>>>(floats, mib); }) / mib - 2 * arithmetic);
  show("barrier_latency", cycles([] { barriers<<<1, block_size>>>(); }) / (16 * rounds));

  const auto per_warp = [&](int words, int stride) {
    return cycles([&] { add_globally<<<rounds, block_size>>>(floats, words, stride); }) /
           (8 * rounds);
  };
  show("float_atomic_cycles", per_warp(1, 1) / 32);
  show("atomic_cycles", per_warp(32, 1) / 4);
  show("sectors_of_one_slice", per_warp(32, 8) / (per_warp(32, 1) / 4));
  show("shared_float_atomic_cycles", cycles([&] {
                                       add_in_shared<<<8 * gpu.multiprocessors, 32 * 8>>>(floats);
                                     }) / (64 * 64 * 32));
  show("shared_float_atomic_latency",
       cycles([&] { add_in_shared<<<1, 32>>>(floats); }) / (64 * 32));

  const double warps = 8.0 * gpu.multiprocessors;
  const double mma =
      seconds([&] { warp_products<<<2 * gpu.multiprocessors, block_size>>>(floats); });
  if (gpu.compute_capability >= 80) show("mma_tflops", 2e-12 * 2 * warps * rounds * 8 * 2048 / mma);
  const double wgmma =
      seconds([&] { warpgroup_products<<<gpu.multiprocessors, block_size>>>(floats); });
  if (gpu.compute_capability == 90) show("wgmma_tflops", 2e-12 * warps * rounds * 65536 / wgmma);

  void* pinned = nullptr;
  std::vector<char> pageable(256 * mib, 1);
  gpulab::check(cudaMallocHost(&pinned, pageable.size()));
  const auto upload = [&](const void* from, std::size_t bytes) {
    return seconds([&] { cudaMemcpyAsync(floats, from, bytes, cudaMemcpyHostToDevice); });
  };
  show("copy_microseconds", 1e6 * upload(pinned, 4));
  show("pinned_gb_per_second", 1e-9 * pageable.size() / upload(pinned, pageable.size()));
  show("pageable_gb_per_second", 1e-9 * pageable.size() / upload(pageable.data(), pageable.size()));
  gpulab::check(cudaFreeHost(pinned));
}
