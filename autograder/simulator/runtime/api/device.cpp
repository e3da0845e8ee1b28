// The one simulated device, as programs ask about it.
#include <climits>
#include <cstdio>
#include <cstring>
#include <optional>

#include "api/calls.hpp"
#include "graphs/capture.hpp"

#include "device.hpp"

namespace sim {
namespace {

void describe_textures(cudaDeviceProp& p) {
  const auto set = [](std::initializer_list<int> sizes, auto&... limits) {
    (std::ranges::copy(sizes, limits), ...);
  };
  p.textureAlignment = p.surfaceAlignment = texture_alignment;
  p.texturePitchAlignment = texture_pitch_alignment;
  p.maxTexture1D = p.maxSurface1D = max_texture_width;
  p.maxTexture1DLinear = 1 << 28;
  p.maxTextureCubemap = p.maxSurfaceCubemap = max_texture_3d;
  set({max_texture_width, max_texture_height}, p.maxTexture2D, p.maxTexture2DGather,
      p.maxSurface2D);
  set({max_texture_width, max_texture_height, 2 * mib - texture_pitch_alignment},
      p.maxTexture2DLinear);
  set({max_texture_3d, max_texture_3d, max_texture_3d}, p.maxTexture3D, p.maxTexture3DAlt,
      p.maxSurface3D);
  set({2 * max_texture_3d, max_texture_layers}, p.maxTexture1DLayered, p.maxSurface1DLayered,
      p.maxTextureCubemapLayered, p.maxSurfaceCubemapLayered);
  set({2 * max_texture_3d, 2 * max_texture_3d, max_texture_layers}, p.maxTexture2DLayered,
      p.maxSurface2DLayered);
}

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
  describe_textures(properties);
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
  properties.memoryPoolsSupported = properties.hostRegisterSupported = 1;
  properties.cooperativeLaunch = 1;
  properties.globalL1CacheSupported = properties.localL1CacheSupported = 1;
  properties.singleToDoublePrecisionPerfRatio = 2;
  properties.deviceNumaId = properties.hostNumaId = -1;
  if (device.card.major >= 8) {
    properties.reservedSharedMemPerBlock = kib;
    properties.persistingL2CacheMaxSize = properties.l2CacheSize / 2;
    properties.accessPolicyMaxWindowSize = 128 * mib;
  }
  return properties;
}

std::optional<int> attribute_value(cudaDeviceAttr attribute) {
  const cudaDeviceProp properties = device_properties();
#define SIM_ATTRIBUTE(name, value, property) \
  case cudaDevAttr##name:                    \
    return static_cast<int>(properties.property);
  switch (attribute) { GPULAB_SIM_ATTRIBUTES(SIM_ATTRIBUTE) }
  return std::nullopt;
}

std::size_t& limit_named(cudaLimit limit) {
  if (limit > cudaLimitMallocHeapSize) return device.cache_limits[limit];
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
cudaError_t cudaDriverGetVersion(int* version) { return sim::answer(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return sim::answer(version, CUDART_VERSION); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return sim::answer(properties, sim::device_properties(), device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  const std::optional<int> found = sim::attribute_value(attribute);
  return sim::answer(found ? value : nullptr, found.value_or(0), device);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return sim::answer(flags <= cudaDeviceMask ? &sim::device.flags : nullptr, flags);
}
cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return sim::answer(flags, sim::device.flags | cudaDeviceMapHost);
}
cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) {
  return device == 0 && flags == cudaInitDeviceFlagsAreValid ? cudaSetDeviceFlags(device_flags)
                                                             : cudaSetDevice(device);
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int length, int device) {
  if (length > 0) std::snprintf(text, length, "%s", "0000:00:00.0");
  return cudaSetDevice(device);
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return sim::answer(can, 0, device | peer);
}
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned /*flags*/) {
  return sim::runtime_call(
      [&] { return peer == 0 ? cudaErrorPeerAccessUnsupported : cudaErrorInvalidDevice; });
}
cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return sim::runtime_call(
      [&] { return peer == 0 ? cudaErrorPeerAccessNotEnabled : cudaErrorInvalidDevice; });
}
cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           size_t bytes) {
  return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes, nullptr);
}
cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                size_t bytes, cudaStream_t stream) {
  if (const cudaError_t error = cudaSetDevice(to_device | from_device); error != cudaSuccess)
    return error;
  return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream);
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
    const cudaError_t error = sim::check_not_captured("cudaDeviceSynchronize");
    if (error == cudaSuccess) sim::synchronise_device();
    return error;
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
  device.graphs.captures.clear();
  device.graphs.capturing.clear();
  device.graphs.captured_events.clear();
  cudaGetLastError();
  // After a kernel's fault, only a new process can use the device.
  if (device.error != cudaSuccess) break_device(cudaErrorDevicesUnavailable);
  return cudaSuccess;
}
