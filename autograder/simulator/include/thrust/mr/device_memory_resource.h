// Makes Thrust's containers take their memory from the simulated device, not from the host heap.
#pragma once

#include <cuda_runtime.h>
#include <thrust/detail/config.h>
#include <thrust/mr/memory_resource.h>
#include <thrust/system/cpp/pointer.h>
#include <thrust/system_error.h>  // The CUDA back end brings it, so programs leave it out.

#include <new>

THRUST_NAMESPACE_BEGIN

template <class Pointer, cudaError_t (*Allocate)(void**, std::size_t)>
struct simulated_resource final : mr::memory_resource<Pointer> {
  Pointer do_allocate(std::size_t bytes, std::size_t /*alignment*/ = 0) override {
    void* memory = nullptr;
    if (Allocate(&memory, bytes) != cudaSuccess) throw std::bad_alloc();
    return Pointer(memory);
  }
  void do_deallocate(Pointer memory, std::size_t /*bytes*/, std::size_t /*alignment*/) override {
    cudaFree(memory.get());
  }
};

inline cudaError_t allocate_managed(void** memory, std::size_t bytes) {
  return cudaMallocManaged(memory, bytes);
}

using device_memory_resource = simulated_resource<cpp::pointer<void>, cudaMalloc>;
using universal_memory_resource =
    simulated_resource<cpp::universal_pointer<void>, allocate_managed>;
using universal_host_pinned_memory_resource = universal_memory_resource;

THRUST_NAMESPACE_END
