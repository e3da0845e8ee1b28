// Atomic functions, for the types that CUDA gives each. They are templates so that a program's
// own overload, such as the textbook atomicAdd for double, takes precedence.
#pragma once

#include <type_traits>

#include "numbers.hpp"

namespace gpulab_sim {

template <class T, class... Allowed>
concept OneOf = (std::is_same_v<T, Allowed> || ...);
template <class T>
concept SixteenBytes = sizeof(T) == 16;

template <class T>
GPULAB_SIM_INLINE T atomic(T* address, abi::AtomicOp op, T operand, T expected = T(),
                           abi::Scope scope = abi::Scope::Device) {
  return from_bits<T>(abi::atomic(address, op, number_type<T>, to_bits(operand), to_bits(expected),
                                  {abi::Order::Unstated, scope}));
}

}  // namespace gpulab_sim

#define GPULAB_SIM_ATOMIC(name, reach, op, ...)                                   \
  template <gpulab_sim::OneOf<__VA_ARGS__> T>                                     \
  GPULAB_SIM_INLINE T name(T* address, std::type_identity_t<T> value) {           \
    return gpulab_sim::atomic(address, gpulab_sim::abi::AtomicOp::op, value, T(), \
                              gpulab_sim::abi::Scope::reach);                     \
  }

#define GPULAB_SIM_ATOMICS(scope, reach)                                                          \
  GPULAB_SIM_ATOMIC(atomicAdd##scope, reach, Add, int, unsigned, unsigned long long, float,       \
                    double)                                                                       \
  GPULAB_SIM_ATOMIC(atomicSub##scope, reach, Sub, int, unsigned)                                  \
  GPULAB_SIM_ATOMIC(atomicInc##scope, reach, Inc, unsigned)                                       \
  GPULAB_SIM_ATOMIC(atomicDec##scope, reach, Dec, unsigned)                                       \
  GPULAB_SIM_ATOMIC(atomicMin##scope, reach, Min, int, unsigned, long long, unsigned long long)   \
  GPULAB_SIM_ATOMIC(atomicMax##scope, reach, Max, int, unsigned, long long, unsigned long long)   \
  GPULAB_SIM_ATOMIC(atomicAnd##scope, reach, And, int, unsigned, long long, unsigned long long)   \
  GPULAB_SIM_ATOMIC(atomicOr##scope, reach, Or, int, unsigned, long long, unsigned long long)     \
  GPULAB_SIM_ATOMIC(atomicXor##scope, reach, Xor, int, unsigned, long long, unsigned long long)   \
  GPULAB_SIM_ATOMIC(atomicExch##scope, reach, Exchange, int, unsigned, unsigned long long, float) \
  template <gpulab_sim::OneOf<int, unsigned, unsigned long long, unsigned short> T>               \
  GPULAB_SIM_INLINE T atomicCAS##scope(T* address, std::type_identity_t<T> expected,              \
                                       std::type_identity_t<T> value) {                           \
    return gpulab_sim::atomic(address, gpulab_sim::abi::AtomicOp::CompareExchange, value,         \
                              expected, gpulab_sim::abi::Scope::reach);                           \
  }

GPULAB_SIM_ATOMICS(, Device)
GPULAB_SIM_ATOMICS(_block, Block)
GPULAB_SIM_ATOMICS(_system, Device)
#undef GPULAB_SIM_ATOMICS
#undef GPULAB_SIM_ATOMIC

// A vector is added one number at a time, and a GPU promises no more.
#define GPULAB_SIM_WIDE_ATOMICS(scope)                                                     \
  template <gpulab_sim::OneOf<float2, float4> T>                                           \
  GPULAB_SIM_INLINE T atomicAdd##scope(T* address, std::type_identity_t<T> value) {        \
    T old{atomicAdd##scope(&address->x, value.x), atomicAdd##scope(&address->y, value.y)}; \
    if constexpr (sizeof(T) == 16) {                                                       \
      old.z = atomicAdd##scope(&address->z, value.z);                                      \
      old.w = atomicAdd##scope(&address->w, value.w);                                      \
    }                                                                                      \
    return old;                                                                            \
  }                                                                                        \
  template <gpulab_sim::SixteenBytes T>                                                    \
  GPULAB_SIM_INLINE T atomicExch##scope(T*, T value) {                                     \
    gpulab_sim::abi::unsupported("128-bit atomics");                                       \
    return value;                                                                          \
  }                                                                                        \
  template <gpulab_sim::SixteenBytes T>                                                    \
  GPULAB_SIM_INLINE T atomicCAS##scope(T* address, T, T value) {                           \
    return atomicExch##scope(address, value);                                              \
  }
GPULAB_SIM_WIDE_ATOMICS()
GPULAB_SIM_WIDE_ATOMICS(_block)
GPULAB_SIM_WIDE_ATOMICS(_system)
#undef GPULAB_SIM_WIDE_ATOMICS
