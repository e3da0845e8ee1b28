// The calls on memory pools.
#include <cstring>
#include <utility>

#include "api/calls.hpp"

#include "device.hpp"

namespace sim {
namespace {

template <class Use>
cudaError_t with_pool(cudaMemPool_t handle, Use use) {
  return runtime_call([&] {
    for (CUmemPoolHandle_st& pool : device.pools.all) {
      if (&pool == handle && !pool.destroyed) return use(pool);
    }
    return refuse_undefined(Kind::UseAfterFree, "a memory pool is used that does not exist",
                            "A pool lives from cudaMemPoolCreate to cudaMemPoolDestroy.");
  });
}

/// The switches are ints, and the rest have 64 bits.
std::size_t size_of_value(cudaMemPoolAttr attribute) {
  return attribute < cudaMemPoolAttrReleaseThreshold ? sizeof(int) : sizeof(std::uint64_t);
}

bool is_high_mark(cudaMemPoolAttr attribute) {
  return attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
}

}  // namespace
}  // namespace sim

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  *pool = &sim::device.pools.all.front();
  return cudaSetDevice(device);
}
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  *pool = sim::device.pools.chosen;
  return cudaSetDevice(device);
}
cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return sim::with_pool(pool, [&](CUmemPoolHandle_st& found) {
    if (device == 0) sim::device.pools.chosen = &found;
    return cudaSetDevice(device);
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return sim::runtime_call([&] {
    if (properties->allocType != cudaMemAllocationTypePinned ||
        properties->location.type == cudaMemLocationTypeInvalid || properties->location.id != 0)
      return cudaErrorInvalidValue;
    if (properties->location.type != cudaMemLocationTypeDevice || properties->maxSize != 0)
      gpulab_sim::abi::unsupported("pools of host memory, or with a size limit");
    *pool = &sim::device.pools.all.emplace_back();
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return sim::with_pool(pool, [](CUmemPoolHandle_st& found) {
    sim::Pools& pools = sim::device.pools;
    if (&found == &pools.all.front()) return cudaErrorInvalidValue;
    if (&found == pools.chosen) pools.chosen = &pools.all.front();
    found.destroyed = true;
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return sim::with_pool(pool, [&](CUmemPoolHandle_st& found) {
    if (sim::is_high_mark(attribute)) {
      found.most_bytes = found.bytes;
    } else if (attribute <= cudaMemPoolAttrReleaseThreshold) {
      std::memcpy(&found.settings.at(attribute), value, sim::size_of_value(attribute));
    } else {
      return cudaErrorInvalidValue;
    }
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return sim::with_pool(pool, [&](const CUmemPoolHandle_st& found) {
    const std::uint64_t answer = attribute <= cudaMemPoolAttrReleaseThreshold
                                     ? found.settings.at(attribute)
                                 : sim::is_high_mark(attribute) ? found.most_bytes
                                                                : found.bytes;
    std::memcpy(value, &answer, sim::size_of_value(attribute));
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*bytes*/) {
  return sim::with_pool(pool, [](const CUmemPoolHandle_st&) { return cudaSuccess; });
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return sim::with_pool(pool, [&](CUmemPoolHandle_st& found) {
    CUmemPoolHandle_st* const usual = std::exchange(sim::device.pools.chosen, &found);
    const cudaError_t result = cudaMallocAsync(pointer, bytes, stream);
    sim::device.pools.chosen = usual;
    return result;
  });
}
