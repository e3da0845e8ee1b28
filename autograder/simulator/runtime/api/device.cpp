// The one simulated device, as programs ask about it.
#include <climits>
#include <cstring>

#include "api/calls.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr int api_version = 12000;

// Clocks and caches are not modelled. Theirs are round figures, so that programs that divide by
// them still run.
cudaDeviceProp device_properties() {
  cudaDeviceProp properties{};
  std::strcpy(properties.name, device.card.name);
  properties.major = device.card.major;
  properties.minor = device.card.minor;
  properties.totalGlobalMem = device.card.global_capacity;
  properties.totalConstMem = device.card.constant_capacity;
  properties.memPitch = INT_MAX;
  properties.textureAlignment = 512;
  properties.sharedMemPerBlock = device.card.default_shared_limit;
  properties.sharedMemPerBlockOptin = device.card.raised_shared_limit;
  properties.sharedMemPerMultiprocessor = device.card.shared_per_multiprocessor;
  properties.multiProcessorCount = device.card.multiprocessors;
  properties.warpSize = warp_size;
  properties.l2CacheSize = mib;
  properties.regsPerBlock = properties.regsPerMultiprocessor = 65536;
  properties.maxThreadsPerBlock = properties.maxThreadsDim[0] = properties.maxThreadsDim[1] =
      max_block_threads;
  properties.maxThreadsDim[2] = max_block_depth;
  properties.maxGridSize[0] = max_grid_width;
  properties.maxGridSize[1] = properties.maxGridSize[2] = max_grid_height;
  properties.maxThreadsPerMultiProcessor = device.card.threads_per_multiprocessor;
  properties.maxBlocksPerMultiProcessor = device.card.blocks_per_multiprocessor;
  properties.clockRate = properties.memoryClockRate = 1'000'000;
  properties.memoryBusWidth = 256;
  properties.asyncEngineCount = 2;
  properties.deviceOverlap = properties.concurrentKernels = properties.canMapHostMemory = 1;
  properties.unifiedAddressing = properties.managedMemory = properties.concurrentManagedAccess = 1;
  properties.memoryPoolsSupported = 1;
  return properties;
}

// Negative for an attribute that does not exist.
long attribute_value(cudaDeviceAttr attribute) {
  const cudaDeviceProp properties = device_properties();
  switch (attribute) {
    case cudaDevAttrMaxThreadsPerBlock:
      return properties.maxThreadsPerBlock;
    case cudaDevAttrMaxBlockDimX:
      return properties.maxThreadsDim[0];
    case cudaDevAttrMaxBlockDimY:
      return properties.maxThreadsDim[1];
    case cudaDevAttrMaxBlockDimZ:
      return properties.maxThreadsDim[2];
    case cudaDevAttrMaxGridDimX:
      return properties.maxGridSize[0];
    case cudaDevAttrMaxGridDimY:
      return properties.maxGridSize[1];
    case cudaDevAttrMaxGridDimZ:
      return properties.maxGridSize[2];
    case cudaDevAttrMaxSharedMemoryPerBlock:
      return static_cast<long>(device.card.default_shared_limit);
    case cudaDevAttrTotalConstantMemory:
      return static_cast<long>(device.card.constant_capacity);
    case cudaDevAttrWarpSize:
      return properties.warpSize;
    case cudaDevAttrMaxRegistersPerBlock:
      return properties.regsPerBlock;
    case cudaDevAttrClockRate:
      return properties.clockRate;
    case cudaDevAttrMultiProcessorCount:
      return properties.multiProcessorCount;
    case cudaDevAttrIntegrated:
      return properties.integrated;
    case cudaDevAttrCanMapHostMemory:
      return properties.canMapHostMemory;
    case cudaDevAttrComputeMode:
      return properties.computeMode;
    case cudaDevAttrConcurrentKernels:
      return properties.concurrentKernels;
    case cudaDevAttrMemoryClockRate:
      return properties.memoryClockRate;
    case cudaDevAttrGlobalMemoryBusWidth:
      return properties.memoryBusWidth;
    case cudaDevAttrL2CacheSize:
      return properties.l2CacheSize;
    case cudaDevAttrMaxThreadsPerMultiProcessor:
      return properties.maxThreadsPerMultiProcessor;
    case cudaDevAttrAsyncEngineCount:
      return properties.asyncEngineCount;
    case cudaDevAttrUnifiedAddressing:
      return properties.unifiedAddressing;
    case cudaDevAttrComputeCapabilityMajor:
      return properties.major;
    case cudaDevAttrComputeCapabilityMinor:
      return properties.minor;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor:
      return static_cast<long>(device.card.shared_per_multiprocessor);
    case cudaDevAttrManagedMemory:
      return properties.managedMemory;
    case cudaDevAttrPageableMemoryAccess:
      return properties.pageableMemoryAccess;
    case cudaDevAttrConcurrentManagedAccess:
      return properties.concurrentManagedAccess;
    case cudaDevAttrCooperativeLaunch:
      return properties.cooperativeLaunch;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin:
      return static_cast<long>(device.card.raised_shared_limit);
    case cudaDevAttrMaxBlocksPerMultiprocessor:
      return properties.maxBlocksPerMultiProcessor;
    case cudaDevAttrMemoryPoolsSupported:
      return properties.memoryPoolsSupported;
  }
  return -1;
}

std::size_t& limit_named(cudaLimit limit) {
  return limit == cudaLimitStackSize        ? device.stack_limit
         : limit == cudaLimitMallocHeapSize ? device.heap_limit
                                            : device.printf_limit;
}

// Questions about the device are answered even after a kernel has broken it.
template <class T>
cudaError_t answer(T* result, T value, int ordinal = 0) {
  const RuntimeLock lock(device.api_mutex);
  if (result == nullptr) return end_call(cudaErrorInvalidValue);
  if (ordinal != 0) return end_call(cudaErrorInvalidDevice);
  *result = value;
  return cudaSuccess;
}

}  // namespace
}  // namespace sim

cudaError_t cudaGetDeviceCount(int* count) { return sim::answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return sim::answer(device, 0); }
cudaError_t cudaSetDevice(int device) { return sim::answer(&device, device, device); }
cudaError_t cudaDriverGetVersion(int* version) { return sim::answer(version, sim::api_version); }
cudaError_t cudaRuntimeGetVersion(int* version) { return sim::answer(version, sim::api_version); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return sim::answer(properties, sim::device_properties(), device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  const auto found = static_cast<int>(sim::attribute_value(attribute));
  return sim::answer(found >= 0 ? value : nullptr, found, device);
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return sim::answer(value, sim::limit_named(limit));
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  using namespace sim;
  return runtime_call([&] {
    if (limit == cudaLimitStackSize && value > device.card.max_stack_limit)
      return cudaErrorInvalidValue;
    if (limit == cudaLimitMallocHeapSize && device.heap_in_use) return cudaErrorInvalidValue;
    limit_named(limit) = value;
    return cudaSuccess;
  });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  using namespace sim;
  return runtime_call([&] {
    if (free != nullptr) *free = device.card.global_capacity - device.arena.bytes_in_use();
    if (total != nullptr) *total = device.card.global_capacity;
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceSynchronize() {
  return sim::runtime_call([] {
    sim::synchronise_device();
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceReset() {
  using namespace sim;
  const RuntimeLock lock(device.api_mutex);
  synchronise_device();
  for (Allocation* allocation : device.arena.live()) {
    if (allocation->origin == Origin::RuntimeCall || allocation->origin == Origin::DeviceHeap) {
      device.arena.free(*allocation, site_here());
    } else if (allocation->initial_value != nullptr) {
      device.arena.open(*allocation);
      std::memcpy(pointer_to(allocation->base), allocation->initial_value, allocation->capacity);
    }
  }
  device.arena.close_all();
  device.heap_bytes = 0;
  device.heap_in_use = false;
  device.registered.clear();
  cudaGetLastError();
  // After a kernel's fault, only a new process can use the device.
  if (device.error != cudaSuccess) break_device(cudaErrorDevicesUnavailable);
  return cudaSuccess;
}
