// clang-format off
// Faults whose usual advice would not help.
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>
#include "cases.cuh"

__global__ void never_waits(int* values) {
  __shared__ int stage[64];
  __pipeline_memcpy_async(stage + threadIdx.x, values + threadIdx.x, 4);
  __pipeline_commit();
  __syncthreads();
  values[threadIdx.x] = stage[63 - threadIdx.x];  // FAULT no_wait: race "must call __pipeline_wait_prior(0)"
}
CASE(no_wait) { const Array<int> values(64); never_waits<<<1, 64>>>(values.data()); }

__global__ void commits_late(int* values) {
  __shared__ int stage[32];
  __pipeline_memcpy_async(stage + threadIdx.x, values + threadIdx.x, 4);
  __pipeline_wait_prior(0);
  __pipeline_commit();
  values[threadIdx.x] = stage[threadIdx.x];  // FAULT late_commit: race "committed before it"
}
CASE(late_commit) { const Array<int> values(32); commits_late<<<1, 32>>>(values.data()); }

__global__ void group_copy(const int* in, int* out) {
  __shared__ int stage[64];
  const auto block = cooperative_groups::this_thread_block();
  cooperative_groups::memcpy_async(block, stage, in, sizeof stage);
  block.sync();
  out[threadIdx.x] = stage[threadIdx.x];  // FAULT no_group_wait: race "cg::wait()"
}
CASE(no_group_wait) { const Array<int> in(64), out(32); group_copy<<<1, 32>>>(in.data(), out.data()); }

template <bool FenceAfterLocking>
__global__ void locked_count(int* count, int* lock) {
  while (atomicCAS(lock, 0, 1) != 0) {}
  if (FenceAfterLocking) __threadfence();
  const int seen = *count;  // FAULT one_fence: race "just before releasing it"
  *count = seen + 1;  // FAULT no_fences: race "only with fences"
  atomicExch(lock, 0);
}
CASE(no_fences) { const Array<int> count(1), lock(1); locked_count<false><<<2, 2>>>(count.data(), lock.data()); }
CASE(one_fence) { const Array<int> count(1), lock(1); locked_count<true><<<2, 1>>>(count.data(), lock.data()); }

__device__ void last_warp(volatile int* sums, unsigned lane) {
  sums[lane] += sums[lane + 32];
  sums[lane] += sums[lane + 16];  // FAULT lockstep: race "old `volatile` warp reduction"
}
__global__ void unrolled() {
  __shared__ int sums[64];
  sums[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x < 32) last_warp(sums, threadIdx.x);
}
CASE(lockstep) { unrolled<<<1, 64>>>(); }

__global__ void negate(int* image, size_t stride) { image[threadIdx.y * stride + threadIdx.x] *= -1; }  // FAULT width_for_pitch: uninitialized-read "512 bytes apart"
__global__ void clear(int* image, size_t stride) { image[threadIdx.y * stride + threadIdx.x] = 0; }  // FAULT pitch_in_elements: out-of-bounds "row * pitch"
template <class Launch>
static void with_image(Launch launch) {
  int* image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, 40, 3);
  cudaMemset2D(image, pitch, 0, 40, 3);
  launch(image, pitch);
  cudaFree(image);
}
CASE(width_for_pitch) { with_image([](int* image, size_t) { negate<<<1, dim3(10, 3)>>>(image, 10); }); }
CASE(pitch_in_elements) { with_image([](int* image, size_t pitch) { clear<<<1, dim3(10, 3)>>>(image, pitch); }); }

__global__ void mirror(int* out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;  // FAULT swapped_more: out-of-bounds "sizes swapped"
  __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = tile[63 - threadIdx.x % 64];  // FAULT swapped_fewer: uninitialized-read "64 blocks of 4 threads"
}
CASE(swapped_fewer) { const Array<int> out(256); mirror<<<64, 4>>>(out.data()); }
CASE(swapped_more) { const Array<int> out(64 * 96); mirror<<<64, 96>>>(out.data()); }
CASE(swapped_too_many) { mirror<<<64, 2000>>>(nullptr); }  // FAULT swapped_too_many: invalid-launch "sizes swapped"
CASE(tall_grid) { mirror<<<dim3(1, 70000), 64>>>(nullptr); }  // FAULT tall_grid: invalid-launch "long dimension on x"

__global__ void hoard() { *static_cast<volatile int*>(malloc(9 << 20)) = 1; }  // FAULT small_heap: out-of-bounds "cudaLimitMallocHeapSize"
CASE(small_heap) { hoard<<<1, 1>>>(); }
