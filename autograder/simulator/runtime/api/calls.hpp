// What all runtime calls share: one lock, the last error, and the error that a fault leaves.
#pragma once

#include <algorithm>
#include <type_traits>

#include "device.hpp"
#include "gpulab_sim/runtime_api.hpp"

namespace sim {

/// The error of an earlier kernel's fault, which every call returns from then on.
cudaError_t begin_call();
cudaError_t end_call(cudaError_t result);

template <class Body>
cudaError_t runtime_call(Body body) {
  const RuntimeLock lock(device.api_mutex);
  const cudaError_t broken = begin_call();
  return end_call(broken != cudaSuccess ? broken : body());
}

/// A launch returns before its kernel faults, so the next call is the first to say so.
void break_device(cudaError_t error);

/// Reports an error at the line of the runtime call, and returns `error`.
cudaError_t refuse(Kind kind, std::string message, std::string advice,
                   cudaError_t error = cudaErrorInvalidValue);

/// The same for a call that CUDA does not check.
cudaError_t refuse_undefined(Kind kind, std::string message, std::string advice,
                             cudaError_t error = cudaErrorInvalidValue);

/// Null, with a finding, if the handle is no live stream's.
Stream* resolve_stream(cudaStream_t handle);

/// A runtime call on a stream. `use` may return an error.
template <class Use>
cudaError_t with_stream(cudaStream_t handle, Use use) {
  return runtime_call([&] {
    Stream* stream = resolve_stream(handle);
    if (stream == nullptr) return cudaErrorInvalidResourceHandle;
    if constexpr (std::is_void_v<decltype(use(*stream))>) {
      use(*stream);
      return cudaSuccess;
    } else {
      return use(*stream);
    }
  });
}

/// Ends the program with a finding if the compiler has described no kernel at that address.
const gpulab_sim::abi::KernelType& kernel_at(const void* address);

/// What cudaHostRegister has pinned at the address, or null. It lies outside the arena.
inline Allocation* find_registered(Address address) {
  for (Allocation& pinned : device.registered) {
    if (Range{pinned.base, pinned.capacity}.contains(address)) return &pinned;
  }
  return nullptr;
}
inline bool is_registered(Address address) { return find_registered(address) != nullptr; }

/// Blocks the host, as it were, until the clock's work is done.
void synchronise(const Clock& clock);
void synchronise_device();

}  // namespace sim
