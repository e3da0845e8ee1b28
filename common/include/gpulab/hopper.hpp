// PTX for TMA and wgmma, one function for each instruction, and the making of a tensor map. They
// need an H100 or H200. Lecture 19 explains them.
#pragma once

#include <cuda.h>
#include <cudaTypedefs.h>

#include <cstdint>
#include <stdexcept>

#include "gpulab/ampere.hpp"
#include "gpulab/error.hpp"

namespace gpulab::ptx {

/// Describes a row-major matrix of half or float to the TMA unit. It is copied in boxes that are
/// `box_rows` high (at most 256) and 128 bytes wide. In shared memory a box has the 128-byte
/// swizzle, and must start on a 1,024-byte boundary. The matrix may not be empty.
template <typename T>
CUtensorMap make_tensor_map(const T* matrix, int rows, int cols, int box_rows) {
  // This is a function of the driver. Asking the runtime for it saves linking to the driver.
  static const auto encode = [] {
    void* function = nullptr;
#if CUDART_VERSION >= 12050
    check(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, 12000,
                                           cudaEnableDefault));
#else
    check(cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", &function, cudaEnableDefault));
#endif
    return reinterpret_cast<PFN_cuTensorMapEncodeTiled_v12000>(function);
  }();

  // The dimension along which elements are neighbours comes first.
  const cuuint64_t size[] = {static_cast<cuuint64_t>(cols), static_cast<cuuint64_t>(rows)};
  const cuuint64_t row_bytes[] = {cols * sizeof(T)};
  const cuuint32_t box[] = {128 / sizeof(T), static_cast<cuuint32_t>(box_rows)};
  const cuuint32_t steps[] = {1, 1};
  CUtensorMap map;
  const CUresult status = encode(
      &map, sizeof(T) == 2 ? CU_TENSOR_MAP_DATA_TYPE_FLOAT16 : CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2,
      const_cast<T*>(matrix), size, row_bytes, box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE,
      CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
      CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (status != CUDA_SUCCESS) throw std::runtime_error("the driver refuses this tensor map");
  return map;
}

/// A barrier in shared memory. A phase ends when its arrivals and its expected bytes have all come.
using Mbarrier = std::uint64_t;

/// One thread calls it. Then it calls fence_proxy_async(), and the block __syncthreads().
__device__ inline void mbarrier_init(Mbarrier& barrier, int arrivals) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;"
               :
               : "r"(shared_address(&barrier)), "r"(arrivals)
               : "memory");
}

__device__ inline void mbarrier_arrive(Mbarrier& barrier) {
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];"
               :
               : "r"(shared_address(&barrier))
               : "memory");
}

/// Arrives, and makes the phase wait for so many bytes of TMA loads too.
__device__ inline void mbarrier_arrive_expect_tx(Mbarrier& barrier, int bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
               :
               : "r"(shared_address(&barrier)), "r"(bytes)
               : "memory");
}

/// Waits for the end of a phase: parity 0 for the first, 1 for the second, 0 for the third.
__device__ inline void mbarrier_wait(Mbarrier& barrier, int parity) {
  unsigned ended = 0;
  while (ended == 0) {
    asm volatile(
        "{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, "
        "p; }"
        : "=r"(ended)
        : "r"(shared_address(&barrier)), "r"(parity)
        : "memory");
  }
}

/// Starts a load of the box whose corner is (top, left), with zeros past the matrix's edges. The
/// barrier is told of all the box's bytes. `map` must be a __grid_constant__ parameter.
__device__ inline void tma_load(void* to, const CUtensorMap& map, int top, int left,
                                Mbarrier& barrier) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
      "[%0], [%1, {%2, %3}], [%4];"
      :
      : "r"(shared_address(to)), "l"(&map), "r"(left), "r"(top), "r"(shared_address(&barrier))
      : "memory");
}

/// Starts a store of a box, less what lies past the matrix's edges, as a group of its own.
__device__ inline void tma_store(const CUtensorMap& map, int top, int left, const void* from) {
  asm volatile(
      "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];"
      "cp.async.bulk.commit_group;"
      :
      : "l"(&map), "r"(left), "r"(top), "r"(shared_address(from))
      : "memory");
}

/// Waits until all of this thread's stores but the `newest` ones have read their shared memory.
template <int newest>
__device__ inline void tma_store_wait() {
  asm volatile("cp.async.bulk.wait_group.read %0;" : : "n"(newest) : "memory");
}

/// Lets TMA and wgmma see what this thread has written to shared memory.
__device__ inline void fence_proxy_async() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

/// A barrier for the 128 threads of one warpgroup. Each needs its own `id`, from 1 to 15.
__device__ inline void sync_warpgroup(int id) {
  asm volatile("bar.sync %0, 128;" : : "r"(id) : "memory");
}

/// Tells wgmma where an operand starts, in boxes with the 128-byte swizzle. `box_bytes` is the
/// distance to the box of the next 64 columns of B; it does not matter for A.
__device__ inline std::uint64_t descriptor(const half* start, int box_bytes = 16) {
  constexpr std::uint64_t eight_rows = 1024;
  constexpr std::uint64_t swizzle_128 = 1;
  return (shared_address(start) & 0x3ffff) / 16 | static_cast<std::uint64_t>(box_bytes / 16) << 16 |
         eight_rows / 16 << 32 | swizzle_128 << 62;
}

/// Comes before a batch of wgmma.
__device__ inline void wgmma_fence() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }

__device__ inline void wgmma_commit_group() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// "+f"(sums[i]) for eight values of i.
#define GPULAB_SUMS(i)                                                                       \
  "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3]), "+f"(sums[i + 4]), \
      "+f"(sums[i + 5]), "+f"(sums[i + 6]), "+f"(sums[i + 7])
#define GPULAB_ALL_SUMS                                                                      \
  GPULAB_SUMS(0), GPULAB_SUMS(8), GPULAB_SUMS(16), GPULAB_SUMS(24), GPULAB_SUMS(32),         \
      GPULAB_SUMS(40), GPULAB_SUMS(48), GPULAB_SUMS(56), GPULAB_SUMS(64), GPULAB_SUMS(72),   \
      GPULAB_SUMS(80), GPULAB_SUMS(88), GPULAB_SUMS(96), GPULAB_SUMS(104), GPULAB_SUMS(112), \
      GPULAB_SUMS(120)

/// Waits for all of the warp's groups of wgmma but the `newest` ones. It names the sums so that the
/// compiler cannot move a use of them above the wait.
template <int newest>
__device__ inline void wgmma_wait_group(float (&sums)[128]) {
  asm volatile("wgmma.wait_group.sync.aligned %128;" : GPULAB_ALL_SUMS : "n"(newest) : "memory");
}

/// A warpgroup starts adding the product of a 64 x 16 matrix and a 16 x 256 matrix, both row-major,
/// to its sums. Each warp has 16 rows, and sums[4j] to sums[4j + 3] lie in columns 8j to 8j + 7 as
/// those of mma_m16n8k16() do.
__device__ inline void wgmma_m64n256k16(float (&sums)[128], std::uint64_t a, std::uint64_t b) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, "
      "%14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, "
      "%28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, "
      "%42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, "
      "%56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, "
      "%70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, "
      "%84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, "
      "%98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, "
      "%112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, "
      "%126, %127"
      "}, %128, %129, 1, 1, 1, 0, 1;"  // add to the sums; negate neither; only B runs across k
      : GPULAB_ALL_SUMS
      : "l"(a), "l"(b)
      : "memory");
}

#undef GPULAB_SUMS
#undef GPULAB_ALL_SUMS

}  // namespace gpulab::ptx
