// libcu++'s memory orders, scopes and fences. No stand-in includes a real header of libcu++.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "cuda_runtime.h"
#include "gpulab_sim/language.hpp"

// What programs expect to come with these headers. A real header's names take precedence.
namespace gpulab_sim::standard {
using std::forward, std::move, std::ptrdiff_t, std::size_t;
using std::int16_t, std::int32_t, std::int64_t, std::int8_t;
using std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;
}  // namespace gpulab_sim::standard

namespace cuda::std {

using namespace gpulab_sim::standard;

// nvcc's default, C++17, also allows memory_order::memory_order_relaxed.
enum class memory_order : int {
  relaxed,
  consume,
  acquire,
  release,
  acq_rel,
  seq_cst,
  memory_order_relaxed = relaxed,
  memory_order_consume = consume,
  memory_order_acquire = acquire,
  memory_order_release = release,
  memory_order_acq_rel = acq_rel,
  memory_order_seq_cst = seq_cst
};
using memory_order::memory_order_relaxed, memory_order::memory_order_consume,
    memory_order::memory_order_acquire, memory_order::memory_order_release,
    memory_order::memory_order_acq_rel, memory_order::memory_order_seq_cst;

enum thread_scope {
  thread_scope_system = 0,
  thread_scope_device = 1,
  thread_scope_block = 2,
  thread_scope_thread = 10
};

}  // namespace cuda::std

namespace cuda {
using std::memory_order, std::memory_order_relaxed, std::memory_order_consume,
    std::memory_order_acquire, std::memory_order_release, std::memory_order_acq_rel,
    std::memory_order_seq_cst;
using std::thread_scope, std::thread_scope_system, std::thread_scope_device,
    std::thread_scope_block, std::thread_scope_thread;
}  // namespace cuda

namespace gpulab_sim {

GPULAB_SIM_INLINE constexpr abi::Order order_of(cuda::memory_order order) {
  return order == cuda::memory_order_relaxed   ? abi::Order::Relaxed
         : order <= cuda::memory_order_acquire ? abi::Order::Acquire
         : order == cuda::memory_order_release ? abi::Order::Release
                                               : abi::Order::AcquireRelease;
}

template <cuda::thread_scope Scope>
inline constexpr abi::Scope scope_of = Scope == cuda::thread_scope_thread  ? abi::Scope::Thread
                                       : Scope == cuda::thread_scope_block ? abi::Scope::Block
                                                                           : abi::Scope::Device;

}  // namespace gpulab_sim

namespace cuda {

GPULAB_SIM_INLINE void atomic_thread_fence(memory_order order,
                                           thread_scope scope = thread_scope_system) {
  if (gpulab_sim_thread == nullptr) {
    __sync_synchronize();
  } else if (scope != thread_scope_thread) {
    gpulab_sim::abi::fence(scope != thread_scope_block, gpulab_sim::order_of(order));
  }
}
GPULAB_SIM_INLINE void atomic_signal_fence(memory_order /*order*/) {}

}  // namespace cuda
