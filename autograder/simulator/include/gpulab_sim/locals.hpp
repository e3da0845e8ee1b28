// What the rewriter adds to watch a thread's stack.
#pragma once

#include <type_traits>

#include "language.hpp"

namespace gpulab_sim {

/// Lives as long as a local variable. With a margin, it also holds the variable's value.
template <class T, bool Unset, std::size_t Margin = 0>
class Local {
 public:
  GPULAB_SIM_INLINE constexpr Local(T& variable, const char* name) {
    if (!is_watched()) return;
    abi::watch_local(&state_, __builtin_addressof(place_of(variable)),
                     Unset ? nullptr : __builtin_addressof(variable), name, layout_of<T>, Margin,
                     unset_);
  }
  GPULAB_SIM_INLINE constexpr ~Local() {
    if (is_watched()) abi::forget_local(&state_);
  }

  GPULAB_SIM_INLINE constexpr T& place_of(T& variable) {
    return Margin > 0 && is_watched() ? *reinterpret_cast<T*>(bytes_ + Margin) : variable;
  }

 private:
  GPULAB_SIM_INLINE static constexpr bool is_watched() {
    return __is_trivial(T) && !__is_empty(T) && !__builtin_is_constant_evaluated();
  }

  alignas(16) char bytes_[Margin > 0 ? sizeof(T) + 2 * Margin : 1];
  unsigned char unset_[sizeof(T) / 8 + 1];
  abi::LocalState state_;
};

/// Lives as long as a call of a function that may call itself.
class RecursiveCall {
 public:
  GPULAB_SIM_INLINE constexpr explicit RecursiveCall(bool surely) {
    if (!std::is_constant_evaluated()) abi::enter_recursion(surely);
  }
  GPULAB_SIM_INLINE constexpr ~RecursiveCall() {
    if (!std::is_constant_evaluated()) abi::leave_recursion();
  }
};

}  // namespace gpulab_sim
