// What cuda::atomic and cuda::atomic_ref have in common.
#pragma once

#include <type_traits>

#include "orders.hpp"

namespace gpulab_sim {

template <std::size_t Bytes>
using UnsignedOf = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t,
                       std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

/// `Derived::address()` says where the value is.
template <class T, cuda::thread_scope Scope, class Derived>
class AtomicOperations {
  using Op = abi::AtomicOp;
  using Order = cuda::memory_order;
  static constexpr Order strictest = cuda::memory_order_seq_cst;
  static constexpr bool is_word = sizeof(T) == sizeof(UnsignedOf<sizeof(T)>);

 public:
  using value_type = T;
  using difference_type = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;
  static constexpr bool is_always_lock_free = is_word;
  GPULAB_SIM_INLINE bool is_lock_free() const volatile { return is_word; }

  GPULAB_SIM_INLINE T load(Order order = strictest) const volatile {
    return value_of(apply(Op::Load, 0, order));
  }
  GPULAB_SIM_INLINE operator T() const volatile { return load(); }
  GPULAB_SIM_INLINE void store(T value, Order order = strictest) const volatile {
    apply(Op::Store, bits_of(value), order);
  }
  GPULAB_SIM_INLINE T exchange(T value, Order order = strictest) const volatile {
    return value_of(apply(Op::Exchange, bits_of(value), order));
  }

  GPULAB_SIM_INLINE bool compare_exchange_strong(T& expected, T value, Order order,
                                                 Order on_failure) const volatile {
    const std::uint64_t wanted = bits_of(expected);
    const std::uint64_t old =
        abi::atomic(place(), Op::CompareExchange, number(), bits_of(value), wanted,
                    {order_of(order), scope_of<Scope>, order_of(on_failure)});
    if (old != wanted) expected = value_of(old);
    return old == wanted;
  }
  GPULAB_SIM_INLINE bool compare_exchange_strong(T& expected, T value,
                                                 Order order = strictest) const volatile {
    return compare_exchange_strong(expected, value, order, order);
  }
  template <class... Orders>
  GPULAB_SIM_INLINE bool compare_exchange_weak(T& expected, T value, Orders... orders) const
      volatile {
    return compare_exchange_strong(expected, value, orders...);
  }

  GPULAB_SIM_INLINE T fetch_add(difference_type step, Order order = strictest) const volatile {
    if constexpr (std::is_pointer_v<T>) {
      return value_of(apply(Op::Add, step * sizeof(std::remove_pointer_t<T>), order));
    } else if constexpr (std::is_arithmetic_v<T>) {
      return value_of(apply(Op::Add, bits_of(step), order));
    } else {
      return replace([step](T old) { return old + step; }, order);
    }
  }
  GPULAB_SIM_INLINE T fetch_sub(difference_type step, Order order = strictest) const volatile {
    return fetch_add(-step, order);
  }

#define GPULAB_SIM_EXTREME(name, op, is_better)                                       \
  GPULAB_SIM_INLINE T name(T value, Order order = strictest) const volatile {         \
    if constexpr (std::is_integral_v<T> && (sizeof(T) >= 4 || std::is_unsigned_v<T>)) \
      return value_of(apply(Op::op, bits_of(value), order));                          \
    else                                                                              \
      return replace([value](T old) { return is_better ? value : old; }, order);      \
  }
  GPULAB_SIM_EXTREME(fetch_min, Min, value < old)
  GPULAB_SIM_EXTREME(fetch_max, Max, old < value)
#undef GPULAB_SIM_EXTREME

#define GPULAB_SIM_BITWISE(name, op, sign)                                    \
  GPULAB_SIM_INLINE T name(T value, Order order = strictest) const volatile { \
    return value_of(apply(Op::op, bits_of(value), order));                    \
  }                                                                           \
  GPULAB_SIM_INLINE T operator sign##=(T value) const volatile { return name(value) sign value; }
  GPULAB_SIM_BITWISE(fetch_and, And, &)
  GPULAB_SIM_BITWISE(fetch_or, Or, |)
  GPULAB_SIM_BITWISE(fetch_xor, Xor, ^)
#undef GPULAB_SIM_BITWISE

  GPULAB_SIM_INLINE T operator+=(difference_type step) const volatile {
    return fetch_add(step) + step;
  }
  GPULAB_SIM_INLINE T operator-=(difference_type step) const volatile {
    return fetch_sub(step) - step;
  }
  GPULAB_SIM_INLINE T operator++() const volatile { return *this += 1; }
  GPULAB_SIM_INLINE T operator--() const volatile { return *this -= 1; }
  GPULAB_SIM_INLINE T operator++(int) const volatile { return fetch_add(1); }
  GPULAB_SIM_INLINE T operator--(int) const volatile { return fetch_sub(1); }

  GPULAB_SIM_INLINE void wait(T old, Order order = strictest) const volatile {
    for (const Loop loop(true, 1); apply(Op::Load, 0, order) == bits_of(old);) Loop::next();
  }
  GPULAB_SIM_INLINE void notify_one() const volatile {}
  GPULAB_SIM_INLINE void notify_all() const volatile {}

 private:
  GPULAB_SIM_INLINE static constexpr abi::Number number() {
    using enum abi::Number;
    if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Float : Double;
    if (sizeof(T) < 4) return sizeof(T) == 1 ? UInt8 : UInt16;
    if (std::is_signed_v<T>) return sizeof(T) == 4 ? Int32 : Int64;
    return sizeof(T) == 4 ? UInt32 : UInt64;
  }
  GPULAB_SIM_INLINE static std::uint64_t bits_of(T value) {
    if constexpr (is_word) return __builtin_bit_cast(UnsignedOf<sizeof(T)>, value);
    return 0;
  }
  GPULAB_SIM_INLINE static T value_of(std::uint64_t bits) {
    if constexpr (is_word) return __builtin_bit_cast(T, static_cast<UnsignedOf<sizeof(T)>>(bits));
    __builtin_unreachable();
  }

  GPULAB_SIM_INLINE void* place() const volatile {
    if constexpr (!is_word)
      abi::unsupported("atomics on types of other sizes than 1, 2, 4 or 8 bytes");
    const volatile void* address =
        static_cast<const Derived*>(const_cast<const AtomicOperations*>(this))->address();
    return const_cast<void*>(address);
  }
  GPULAB_SIM_INLINE std::uint64_t apply(Op op, std::uint64_t operand, Order order) const volatile {
    return abi::atomic(place(), op, number(), operand, 0, {order_of(order), scope_of<Scope>});
  }
  template <class Change>
  GPULAB_SIM_INLINE T replace(Change change, Order order) const volatile {
    T old = load(cuda::memory_order_relaxed);
    for (const Loop loop(true, 1); !compare_exchange_strong(old, change(old), order);) Loop::next();
    return old;
  }
};

}  // namespace gpulab_sim
