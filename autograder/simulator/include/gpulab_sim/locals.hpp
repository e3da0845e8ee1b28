// What the rewriter adds to watch a thread's stack.
#pragma once

#include <type_traits>

#include "language.hpp"

namespace gpulab_sim {

/// Lives as long as a local variable. With a margin, it also holds the variable's value.
template <class T, bool Unset, std::size_t Margin = 0, bool Watched = __is_trivial(T)>
class Local {
 public:
  GPULAB_SIM_INLINE constexpr Local(T& variable, const char* name) {
    if (!is_watched()) return;
    T* place = __builtin_addressof(place_of(variable));
    abi::watch_local(&state_, place, Unset ? nullptr : __builtin_addressof(variable), name,
                     layout_of<T>, Margin, unset_);
#if __has_builtin(__builtin_clear_padding)
    // Padding is never set, and yet is copied.
    if constexpr (Unset && Watched)
      __builtin_clear_padding(const_cast<std::remove_cv_t<T>*>(place));
#endif
  }
  GPULAB_SIM_INLINE constexpr ~Local() {
    if (is_watched()) abi::forget_local(&state_);
  }

  GPULAB_SIM_INLINE constexpr T& place_of(T& variable) {
    return Margin > 0 && is_watched() ? *reinterpret_cast<T*>(bytes_ + Margin) : variable;
  }

 private:
  GPULAB_SIM_INLINE static constexpr bool is_watched() {
    return Watched && !__is_empty(T) && !__builtin_is_constant_evaluated();
  }

  alignas(16) char bytes_[Margin > 0 ? sizeof(T) + 2 * Margin : 1];
  unsigned char unset_[sizeof(T) / 8 + 1];
  abi::LocalState state_;
};

/// A local variable that is watched from before its constructor, which may leave members unset.
template <class T>
struct LocalObject {
  GPULAB_SIM_INLINE constexpr explicit LocalObject(const char* name) : watch(value, name) {}

  Local<T, true, 0, __is_trivially_copyable(T)> watch;
  std::remove_const_t<T> value;
};

/// Lives as long as a call of a function that may call itself.
class RecursiveCall {
 public:
  GPULAB_SIM_INLINE constexpr RecursiveCall(const char* function, bool surely) {
    if (!std::is_constant_evaluated()) abi::enter_recursion(function, surely);
  }
  GPULAB_SIM_INLINE constexpr ~RecursiveCall() {
    if (!std::is_constant_evaluated()) abi::leave_recursion();
  }
};

}  // namespace gpulab_sim
