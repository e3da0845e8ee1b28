// The stand-in for CUB: the allocator and the error checks that its examples use.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

namespace cub {

/// Keeps nothing for later, so that a use after DeviceFree is found.
struct CachingDeviceAllocator {
  template <class... Settings>
  CachingDeviceAllocator(Settings... /*settings*/) {}
  cudaError_t DeviceAllocate(void** pointer, size_t bytes, cudaStream_t /*stream*/ = nullptr) {
    return cudaMalloc(pointer, bytes);
  }
  cudaError_t DeviceAllocate(int /*device*/, void** pointer, size_t bytes,
                             cudaStream_t /*stream*/ = nullptr) {
    return cudaMalloc(pointer, bytes);
  }
  cudaError_t DeviceFree(void* pointer) { return cudaFree(pointer); }
  cudaError_t DeviceFree(int /*device*/, void* pointer) { return cudaFree(pointer); }
  cudaError_t SetMaxCachedBytes(size_t /*bytes*/) { return cudaSuccess; }
  cudaError_t FreeAllCached() { return cudaSuccess; }
};

namespace stand_in {

inline cudaError_t debug(cudaError_t error, [[maybe_unused]] const char* file,
                         [[maybe_unused]] int line) {
#ifdef CUB_STDERR
  if (error != cudaSuccess)
    std::fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(error));
#endif
  return error;
}

}  // namespace stand_in
}  // namespace cub

#define CubDebug(call) ::cub::stand_in::debug(cudaError_t(call), __FILE__, __LINE__)
#define CubDebugExit(call)             \
  if (CubDebug(call) != cudaSuccess) { \
    std::exit(1);                      \
  }
