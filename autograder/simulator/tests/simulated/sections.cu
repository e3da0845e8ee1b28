// What a test harness learns through gpulab_sim/inspect.hpp.
#include <cuda_fp16.h>

#include <gpulab_sim/inspect.hpp>

#include "../programs/checks.cuh"

using gpulab_sim::section_total;

__global__ void copy(int* out, const int* in) { out[threadIdx.x] = in[threadIdx.x]; }

__global__ void mark_block(int* out) { out[blockIdx.x] = 1; }

__device__ __attribute__((noinline)) half2 squared(half2 x) { return x * x; }
__global__ void square(half2* out, const half2* in) { out[threadIdx.x] = squared(in[threadIdx.x]); }

__constant__ int table[64];

static void upload_in_halves(const int* from, int* to) {
  gpulab_sim::begin_section();
  for (int half = 0; half < 2; ++half) {
    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    cudaMemcpyAsync(to + 32 * half, from + 32 * half, 128, cudaMemcpyHostToDevice, stream);
  }
  cudaDeviceSynchronize();
  gpulab_sim::end_section("", 64);
}

int main() {
  const Array<int> in(64);
  const Array<int> out(64);
  std::vector<int> pageable(64, 1);
  gpulab_sim::begin_section();
  gpulab_sim::watch_host_range(pageable.data(), 256);
  copy<<<1, 10>>>(out.data(), in.data());
  pageable[3] = out.at(0);
  gpulab_sim::end_section("copy", 10);
  EXPECT(section_total("launches") == 1 && section_total("device_to_host_bytes") == 4);
  EXPECT(section_total("host_accesses") == 1 && section_total("global_loads") == 10);
  EXPECT(gpulab_sim::bytes_read_on_device(in.data(), 256) == 40);
  EXPECT(gpulab_sim::bytes_written_on_device(in.data(), 256) == 0);
  EXPECT(gpulab_sim::bytes_written_on_device(out.data() + 8, 16) == 8);

  gpulab_sim::begin_section();
  square<<<1, 10>>>(reinterpret_cast<half2*>(out.data()), reinterpret_cast<half2*>(in.data()));
  gpulab_sim::end_section("pairs", 10);
  EXPECT(section_total("global_loads") == 10 && section_total("global_load_bytes") == 40);
  EXPECT(section_total("global_stores") == 10 && section_total("global_store_bytes") == 40);

  int* pinned = nullptr;
  cudaMallocHost(&pinned, 256);
  upload_in_halves(pinned, in.data());
  EXPECT(section_total("timeline_bytes") == 256 && section_total("critical_path_bytes") == 128);
  upload_in_halves(pageable.data(), in.data());
  EXPECT(section_total("copies") == 2 && section_total("pageable_copy_bytes") == 256 &&
         section_total("critical_path_bytes") == 256);
  EXPECT(section_total("host_to_global_bytes") == 256);
  cudaFreeHost(pinned);

  gpulab_sim::begin_section();
  cudaMemcpyToSymbol(table, pageable.data(), 256);
  cudaMemset(out.data(), 0, 256);
  gpulab_sim::run_only_ends(2);
  mark_block<<<64, 1>>>(out.data());
  gpulab_sim::end_section("", 64);
  EXPECT(section_total("host_to_device_bytes") == 256 &&
         section_total("host_to_global_bytes") == 0);
  EXPECT(out.at(1) == 1 && out.at(2) == 0 && out.at(61) == 0 && out.at(62) == 1);
  mark_block<<<64, 1>>>(out.data());
  EXPECT(out.at(2) == 1);
  return finish();
}
