// cudaMalloc, cudaFree and their relatives, and the report of leaks at exit.
#include <fmt/core.h>

#include <map>

#include "api/calls.hpp"
#include "api/stream_accesses.hpp"
#include "graphs/capture.hpp"
#include "hooks/c_library.hpp"
#include "hooks/host_access.hpp"

#include "timing/operation_log.hpp"

#include "device.hpp"

namespace sim {
namespace {

void report_leaks() {
  release_host_peeks();
  flush_device_output();
  if (device.findings.errors > 0 || current != nullptr) return;  // it never reached its clean-up
  std::map<SiteId, const Allocation*> examples;
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (const Allocation* allocation : device.arena.live()) {
    if (allocation->origin != Origin::RuntimeCall) continue;
    examples.emplace(allocation->label.site, allocation);
    ++count;
    bytes += allocation->capacity;
  }
  if (count == 0) return;
  Finding finding{
      Kind::Leak,
      fmt::format("{} never freed ({} bytes)",
                  count == 1 ? "an allocation is" : fmt::format("{} allocations are", count),
                  bytes),
      "Each cudaMalloc needs a cudaFree, and each cudaMallocHost a cudaFreeHost, on every path.",
      {},
      Severity::Warning};
  for (const auto& [site, allocation] : examples) {
    finding.places.push_back({site, allocation->describe() + " is allocated here"});
  }
  report(std::move(finding));
}

// This runs after the program's static destructors, which may free memory, and before our own.
[[gnu::destructor]] void at_program_exit() {
  finish_operation_log();
  report_leaks();
  finish_program();
}

/// Calls `adjust` with the new allocation, if there is one.
template <class Adjust = void (*)(Allocation&)>
cudaError_t allocate(
    void** pointer, std::size_t bytes, Space space, Adjust adjust = [](Allocation&) {}) {
  if (pointer == nullptr) {
    return refuse(Kind::HostPointer, "an allocation is given a null address for its result",
                  "Pass the pointer's address, as in cudaMalloc(&pointer, bytes).");
  }
  if (device.arena.contains(address_of(pointer)))
    host_access({address_of(pointer), sizeof *pointer, Access::Write}, 0);
  *pointer = nullptr;
  if (bytes == 0) return cudaSuccess;
  Allocation* allocation =
      device.arena.allocate(space, Origin::RuntimeCall, bytes, {"", site_here()});
  if (allocation == nullptr) {
    fmt::print(stderr, "gpulab: cannot allocate {} bytes: the simulated device has {} bytes free\n",
               bytes, device.card.global_capacity - device.arena.bytes_in_use());
    return cudaErrorMemoryAllocation;
  }
  count_in_section(Counter::allocations);
  *pointer = pointer_to(allocation->base);
  adjust(*allocation);
  return cudaSuccess;
}

/// For the calls that are not ordered in a stream.
template <class Adjust = void (*)(Allocation&)>
cudaError_t allocate_now(
    const char* call, void** pointer, std::size_t bytes, Space space,
    Adjust adjust = [](Allocation&) {}) {
  return runtime_call([&] {
    const cudaError_t error = check_unsafe_call(call);
    return error != cudaSuccess ? error : allocate(pointer, bytes, space, adjust);
  });
}

cudaError_t check_free(Address address, bool pinned) {
  const char* call = pinned ? "cudaFreeHost" : "cudaFree";
  const Allocation* allocation = device.arena.find(address);
  if (allocation != nullptr && allocation->freed) {
    report(explain_use_after_free(*allocation, "freed again here"));
    return cudaErrorInvalidValue;
  }
  if (allocation == nullptr || (allocation->space == Space::Pinned) != pinned ||
      allocation->origin != Origin::RuntimeCall) {
    const bool on_host = allocation == nullptr || allocation->space == Space::Pinned;
    return refuse(
        on_host ? Kind::HostPointer : Kind::DevicePointer,
        fmt::format("{} is given {}", call,
                    allocation != nullptr ? allocation->describe() : "a host pointer"),
        "cudaFree releases what cudaMalloc or cudaMallocManaged returned, and cudaFreeHost "
        "what cudaMallocHost did.");
  }
  if (address != allocation->base) {
    return refuse(Kind::OutOfBounds,
                  fmt::format("{} is given byte {} of {}", call, allocation->offset_of(address),
                              allocation->describe()),
                  "Free the pointer that the allocation returned, not one that has been advanced.");
  }
  return cudaSuccess;
}

/// `wait` does what the call does before the memory goes.
template <class Wait>
cudaError_t deallocate(void* pointer, bool pinned, Wait wait) {
  return runtime_call([&] {
    if (pointer == nullptr) return cudaSuccess;
    if (const cudaError_t error = check_free(address_of(pointer), pinned); error != cudaSuccess)
      return error;
    Allocation& allocation = *device.arena.find(address_of(pointer));
    allocation.freed_at = site_here();
    const cudaError_t error = wait(allocation);
    if (error == cudaSuccess) device.arena.free(allocation, allocation.freed_at);
    return error;
  });
}

cudaError_t wait_unless_stream_ordered(Allocation& allocation) {
  if (allocation.stream_ordered) {
    observe_outside_kernel({allocation, 0, allocation.capacity, allocation.freed_at}, Access::Write,
                           false);
  } else {
    synchronise_device();
  }
  return cudaSuccess;
}

cudaError_t free_now(const char* call, void* pointer, bool pinned) {
  return runtime_call([&] {
    const cudaError_t error = check_unsafe_call(call);
    return error != cudaSuccess ? error : deallocate(pointer, pinned, wait_unless_stream_ordered);
  });
}

}  // namespace
}  // namespace sim

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return sim::allocate_now(__func__, pointer, bytes, sim::Space::Global);
}
cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return cudaHostAlloc(pointer, bytes, cudaHostAllocDefault);
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  return sim::runtime_call([&] {
    if (flags > (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
      return cudaErrorInvalidValue;
    return sim::allocate_now("cudaMallocHost", pointer, bytes, sim::Space::Pinned);
  });
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
  using namespace sim;
  return with_stream(stream, [&](Stream& found) {
    cudaError_t error = is_captured(found) ? cudaSuccess : check_unsafe_call("cudaMallocAsync");
    if (error == cudaSuccess) error = allocate(pointer, bytes, Space::Global);
    if (error != cudaSuccess || bytes == 0) return error;
    Allocation& allocation = *device.arena.find(address_of(*pointer));
    allocation.stream_ordered = true;
    if (is_captured(found)) return capture_allocation(found, allocation);
    CUmemPoolHandle_st& pool = *(allocation.pool = device.pools.chosen);
    pool.most_bytes = std::max(pool.most_bytes, pool.bytes += bytes);
    claim_in_stream(allocation, found, "cudaMallocAsync", allocation.label.site, Ends::Later);
    return cudaSuccess;
  });
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  return sim::runtime_call([&] {
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost) return cudaErrorInvalidValue;
    return sim::allocate_now("cudaMallocManaged", pointer, bytes, sim::Space::Managed);
  });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  using namespace sim;
  constexpr size_t row_alignment = 512;
  *pitch = (width + row_alignment - 1) / row_alignment * row_alignment;
  size_t bytes = 0;
  if (__builtin_mul_overflow(*pitch, height, &bytes)) bytes = SIZE_MAX;
  return allocate_now(__func__, pointer, bytes, Space::Global, [&](Allocation& allocation) {
    if (*pitch != width) allocation.pitch = *pitch;
  });
}

cudaError_t cudaFree(void* pointer) { return sim::free_now(__func__, pointer, false); }
cudaError_t cudaFreeHost(void* pointer) { return sim::free_now(__func__, pointer, true); }

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  using namespace sim;
  return with_stream(stream, [&](Stream& found) {
    if (pointer != nullptr && is_captured(found)) return capture_free(found, pointer);
    return deallocate(pointer, false, [&](Allocation& allocation) {
      if (allocation.space == Space::Managed) {
        return refuse(Kind::DevicePointer, "cudaFreeAsync is given " + allocation.describe(),
                      "Release managed memory with cudaFree.", cudaErrorNotSupported);
      }
      claim_in_stream(allocation, found, "cudaFreeAsync", allocation.freed_at, Ends::WithCall);
      return cudaSuccess;
    });
  });
}

// Registered memory stays ordinary host memory here: copies work, but kernels cannot map it.
cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned /*flags*/) {
  using namespace sim;
  return runtime_call([&] {
    const Range added{address_of(pointer), bytes};
    if (pointer == nullptr || bytes == 0 || device.arena.contains(added.first))
      return cudaErrorInvalidValue;
    for (const Allocation& pinned : device.registered) {
      if (is_registered(added.first) || added.contains(pinned.base))
        return cudaErrorHostMemoryAlreadyRegistered;
    }
    Allocation& pinned = device.registered.emplace_back();
    pinned.base = added.first;
    pinned.space = Space::Pinned;
    pinned.end = static_cast<Offset>(pinned.history.bytes = pinned.capacity = bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return sim::runtime_call([&] {
    const auto starts_there = [&](const sim::Allocation& pinned) {
      return pinned.base == sim::address_of(pointer);
    };
    return std::erase_if(sim::device.registered, starts_there) > 0
               ? cudaSuccess
               : cudaErrorHostMemoryNotRegistered;
  });
}

cudaError_t cudaHostGetDevicePointer(void** mapped, void* host, unsigned /*flags*/) {
  using namespace sim;
  return runtime_call([&] {
    if (is_registered(address_of(host)))
      gpulab_sim::abi::unsupported("kernels that use memory from cudaHostRegister");
    const Allocation* allocation = device.arena.find(address_of(host));
    if (allocation == nullptr || allocation->space != Space::Pinned) return cudaErrorInvalidValue;
    *mapped = host;
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  using namespace sim;
  return runtime_call([&] {
    const Allocation* allocation = device.arena.find(address_of(pointer));
    *attributes = {cudaMemoryTypeUnregistered, -2, nullptr, const_cast<void*>(pointer)};
    if (is_registered(address_of(pointer))) {
      *attributes = {cudaMemoryTypeHost, 0, attributes->hostPointer, attributes->hostPointer};
    }
    if (allocation == nullptr || allocation->freed) return cudaSuccess;
    attributes->type = allocation->space == Space::Pinned    ? cudaMemoryTypeHost
                       : allocation->space == Space::Managed ? cudaMemoryTypeManaged
                                                             : cudaMemoryTypeDevice;
    attributes->device = 0;
    attributes->devicePointer = attributes->hostPointer;
    if (!allocation->host_may_touch()) attributes->hostPointer = nullptr;
    return cudaSuccess;
  });
}
