// What the rewriter turns CUDA's additions to C++ into.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "abi.hpp"
#include "launch.hpp"
#include "runtime_api.hpp"

// The scheduler sets these whenever it switches threads, so each thread sees constants.
extern "C" {
extern const __thread uint3 threadIdx;
extern const __thread uint3 blockIdx;
extern const uint3 blockDim;
extern const uint3 gridDim;
}
inline constexpr int warpSize = 32;

namespace gpulab_sim {

/// The first argument of __launch_bounds__.
constexpr int max_threads(int threads, int /*blocks*/ = 0, int /*clusters*/ = 0) { return threads; }

/// A number, a pointer or one of CUDA's vectors.
template <class T>
constexpr bool lacks_padding = !std::is_class_v<T> || requires(T vector) {
  requires alignof(T) == sizeof(T) && std::is_same_v<decltype(vector.x), decltype(vector.y)>;
};

template <class T>
constexpr abi::Layout layout_of = {sizeof(T), sizeof(std::remove_all_extents_t<T>),
                                   std::rank_v<T> == 2 ? std::extent_v<T, 1> : 0,
                                   lacks_padding<std::remove_all_extents_t<T>>};

/// `Declaration` is a type made for one __shared__ statement, and `Index` counts its variables.
template <class T, class Declaration, int Index>
GPULAB_SIM_INLINE T& shared_variable(const char* name) {
  static void* cache = nullptr;
  return *static_cast<T*>(abi::shared_variable(&cache, name, layout_of<T>, alignof(Declaration)));
}

template <class T, class Declaration>
GPULAB_SIM_INLINE auto& dynamic_shared_variable(const char* name) {
  using Unbounded = std::remove_extent_t<T>[];
  return *static_cast<Unbounded*>(
      abi::dynamic_shared_variable(name, layout_of<T>, alignof(Declaration)));
}

template <class T>
GPULAB_SIM_INLINE T& device_variable(abi::Space space, const char* name, T& initial) {
  return *static_cast<T*>(abi::device_variable(space, name, layout_of<T>, symbol_address(initial)));
}

template <class T>
GPULAB_SIM_INLINE bool constant_symbol(abi::Space space, const char* name, T& constant) {
  abi::add_symbol(symbol_address(constant), symbol_address(device_variable(space, name, constant)));
  return true;
}

template <auto& Constant>
auto& template_symbol(abi::Space space, const char* name) {
  [[maybe_unused]] static const bool is_added = constant_symbol(space, name, Constant);
  return Constant;
}

template <bool Stores, class T>
GPULAB_SIM_INLINE T& aliased(const char* name, T& element) {
  abi::use_alias(name, __builtin_addressof(element), std::is_class_v<T> ? sizeof(T) : 0, Stores);
  return element;
}

/// Initialised before main(), in a program whose kernels have a static shared variable.
template <class T>
inline const bool uses_one_worker = abi::use_one_worker();

template <class T>
GPULAB_SIM_INLINE T& bind_static(T& variable) {
  static_cast<void>(&uses_one_worker<T>);
  abi::expect_static_binding();
  return variable;
}

namespace abi {
void use_estimates() noexcept;
// To the compiler these touch no memory, so it keeps and drops the same accesses as without them.
[[gnu::const]] bool counts_arithmetic() noexcept;
[[gnu::const]] int count_arithmetic(unsigned on_values, unsigned on_doubles, unsigned on_indices,
                                    unsigned in_a_chain, bool waits_for_loads) noexcept;
}  // namespace abi

/// The instructions of the statements nearby, and how many of them must wait for the one before.
/// `waits_for_loads` is for an iteration of a loop that nvcc would not unroll.
GPULAB_SIM_INLINE constexpr void arithmetic(unsigned on_values, unsigned on_doubles,
                                            unsigned on_indices, unsigned in_a_chain,
                                            bool waits_for_loads) {
  if (std::is_constant_evaluated() || !abi::counts_arithmetic()) return;
  // These two keep the call from being merged with another, moved or dropped.
  asm volatile("" : "+r"(on_values));
  asm volatile(
      ""
      :
      : "r"(abi::count_arithmetic(on_values, on_doubles, on_indices, in_a_chain, waits_for_loads)));
}

/// Lives as long as a loop runs, so that the runtime knows which iteration each lane is in.
class Loop {
 public:
  GPULAB_SIM_INLINE constexpr Loop(bool may_wait, unsigned unroll) {
    if (!std::is_constant_evaluated()) abi::enter_loop(&state_, may_wait, unroll);
  }
  GPULAB_SIM_INLINE constexpr ~Loop() {
    if (!std::is_constant_evaluated()) abi::leave_loop();
  }
  GPULAB_SIM_INLINE static constexpr void next() {
    if (!std::is_constant_evaluated()) abi::next_iteration();
  }

 private:
  abi::LoopState state_;
};

}  // namespace gpulab_sim
