// Hopper's instructions. They are macros, so that a finding names the line that uses one. With
// nvcc, they need -gencode arch=compute_90a,code=sm_90a, and tensor maps need -lcuda.
#pragma once

#include <cuda.h>

#include <cstdint>

#include "checks.cuh"

/// The arguments of cuTensorMapEncodeTiled. By default, boxes of 64 x 64 in 128 x 128 elements.
struct MapShape {
  void* address;
  CUtensorMapDataType type = CU_TENSOR_MAP_DATA_TYPE_FLOAT16;
  unsigned rank = 2;
  cuuint64_t sizes[5] = {128, 128};
  cuuint64_t strides[4] = {256};
  cuuint32_t box[5] = {64, 64};
  cuuint32_t steps[5] = {1, 1, 1, 1, 1};
  CUtensorMapSwizzle swizzle = CU_TENSOR_MAP_SWIZZLE_128B;
  CUtensorMapFloatOOBfill fill = CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;
};

#define ENCODE(function, map, shape)                                                           \
  function(&map, shape.type, shape.rank, shape.address, shape.sizes, shape.strides, shape.box, \
           shape.steps, CU_TENSOR_MAP_INTERLEAVE_NONE, shape.swizzle,                          \
           CU_TENSOR_MAP_L2_PROMOTION_L2_128B, shape.fill)

inline CUtensorMap encode(const MapShape& shape) {
  CUtensorMap map;
  EXPECT(ENCODE(cuTensorMapEncodeTiled, map, shape) == CUDA_SUCCESS);
  return map;
}

__device__ inline unsigned shared(const void* pointer) { return __cvta_generic_to_shared(pointer); }

/// Where the byte at `offset` from a multiple of 1024 goes. A `width` of 16 is no swizzle.
__host__ __device__ inline int swizzle(int offset, int width) {
  return offset ^ offset / 128 % (width / 16) * 16;
}

__device__ inline uint64_t descriptor(const void* start, uint64_t leading = 16,
                                      uint64_t stride = 1024, int width = 128) {
  const uint64_t mode = width == 16 ? 0 : width == 128 ? 1 : width == 64 ? 2 : 3;
  return (shared(start) & 0x3ffff) / 16 | leading / 16 << 16 | stride / 16 << 32 | mode << 62;
}

#ifndef INLINE_PTX  // The linter cannot read PTX, and has its own.
#define INLINE_PTX asm volatile
#endif

// clang-format off
#define PTX(text) INLINE_PTX(text ";" ::: "memory")
#define PROXY_FENCE() PTX("fence.proxy.async.shared::cta")
#define INIT(barrier, count) INLINE_PTX("mbarrier.init.shared::cta.b64 [%0], %1; fence.mbarrier_init.release.cluster;" :: "r"(shared(&barrier)), "r"(count) : "memory")
#define ARRIVE(barrier) INLINE_PTX("mbarrier.arrive.shared::cta.b64 _, [%0];" :: "r"(shared(&barrier)) : "memory")
#define EXPECT_BYTES(barrier, bytes) INLINE_PTX("mbarrier.arrive.expect_tx.release.cta.shared::cta.b64 _, [%0], %1;" :: "r"(shared(&barrier)), "r"(int(bytes)) : "memory")
#define WAIT(barrier, parity) INLINE_PTX("{ .reg .pred p; AGAIN: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; @!p bra AGAIN; }" :: "r"(shared(&barrier)), "r"(int(parity)) : "memory")
#define LOAD(tile, map, x, y, barrier) INLINE_PTX("cp.async.bulk.tensor.2d.shared::cluster.global.tile.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];" :: "r"(shared(tile)), "l"(&map), "r"(x), "r"(y), "r"(shared(&barrier)) : "memory")
#define STORE(tile, map, x, y) INLINE_PTX("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%1, {%2, %3}], [%0];" :: "r"(shared(tile)), "l"(&map), "r"(x), "r"(y) : "memory")
#define COMMIT_STORES() PTX("cp.async.bulk.commit_group")
#define WAIT_FOR_STORES(left) PTX("cp.async.bulk.wait_group.read " #left)

#define SUMS_4(d, i) "+f"(d[i]), "+f"(d[i + 1]), "+f"(d[i + 2]), "+f"(d[i + 3])
#define WGMMA_FENCE() PTX("wgmma.fence.sync.aligned")
#define WGMMA_N8(d, a, b) INLINE_PTX("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %5, 1, 1, 1, 0, 0;" : SUMS_4(d, 0) : "l"(a), "l"(b) : "memory")
#define COMMIT_PRODUCTS() PTX("wgmma.commit_group.sync.aligned")
#define WAIT_FOR_PRODUCTS(left) PTX("wgmma.wait_group.sync.aligned " #left)
// clang-format on

/// Keeps nvcc from moving a use of the sums past a fence or a wait.
template <int Count>
__device__ void pin(float (&sums)[Count]) {
#pragma unroll
  for (float& sum : sums) INLINE_PTX("" : "+f"(sum)::"memory");
}
