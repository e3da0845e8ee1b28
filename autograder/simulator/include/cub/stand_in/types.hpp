// The stand-in for CUB: small types, and operators under the names of CUDA 12 and of CUDA 13.
#pragma once

#include <cuda_runtime.h>

#include <bit>
#include <concepts>
#include <iterator>
#include <limits>
#include <type_traits>

namespace gpulab_sim::operators {

#define GPULAB_SIM_OPERATOR(name, result)                                            \
  template <class T = void>                                                          \
  struct name {                                                                      \
    constexpr auto operator()(const T& a, const T& b) const { return result; }       \
  };                                                                                 \
  template <>                                                                        \
  struct name<void> {                                                                \
    constexpr auto operator()(const auto& a, const auto& b) const { return result; } \
  };
namespace extremes {
GPULAB_SIM_OPERATOR(maximum, a < b ? b : a)
GPULAB_SIM_OPERATOR(minimum, a < b ? a : b)
}  // namespace extremes
namespace standard {
GPULAB_SIM_OPERATOR(plus, a + b)
GPULAB_SIM_OPERATOR(multiplies, (a * b))
GPULAB_SIM_OPERATOR(equal_to, a == b)

template <class T>
struct numeric_limits : std::numeric_limits<T> {};

/// For half and bfloat16, which the standard's would give limits of 0.
template <std::constructible_from<float> T>
requires(std::is_class_v<T> && sizeof(T) == 2) struct numeric_limits<T> {
  static T infinity() { return T(__builtin_inff()); }
  static T max() { return std::bit_cast<T, short>(std::bit_cast<short>(infinity()) - 1); }
  static T lowest() { return T(-float(max())); }
};
}  // namespace standard
#undef GPULAB_SIM_OPERATOR

}  // namespace gpulab_sim::operators

// The real CUB brings these with it. Where libcu++ is included too, its own hide them.
namespace cuda {
using namespace gpulab_sim::operators::extremes;
namespace std {
using namespace gpulab_sim::operators::standard;
}
}  // namespace cuda

namespace cub {

using Sum = gpulab_sim::operators::standard::plus<>;
using Equality = gpulab_sim::operators::standard::equal_to<>;
using Max = gpulab_sim::operators::extremes::maximum<>;
using Min = gpulab_sim::operators::extremes::minimum<>;

struct NullType {};

template <class K, class V>
struct KeyValuePair {
  using Key = K;
  using Value = V;
  KeyValuePair() = default;
  constexpr KeyValuePair(const K& first, const V& second) : key(first), value(second) {}
  constexpr bool operator==(const KeyValuePair& other) const {
    return key == other.key && value == other.value;
  }
  K key;
  V value;
};

struct ArgMax {
  template <class Pair>
  constexpr Pair operator()(const Pair& a, const Pair& b) const {
    return b.value > a.value || (a.value == b.value && b.key < a.key) ? b : a;
  }
};

struct ArgMin {
  template <class Pair>
  constexpr Pair operator()(const Pair& a, const Pair& b) const {
    return b.value < a.value || (a.value == b.value && b.key < a.key) ? b : a;
  }
};

template <class T>
struct DoubleBuffer {
  DoubleBuffer() = default;
  DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}
  T* Current() const { return d_buffers[selector]; }
  T* Alternate() const { return d_buffers[selector ^ 1]; }
  T* d_buffers[2] = {};
  int selector = 0;
};

namespace stand_in {

template <class Iterator>
using ValueOf = typename std::iterator_traits<Iterator>::value_type;

/// The bits that a radix sort compares, as a number that rises in the order wanted.
template <class Key>
unsigned long long radix_digits(const Key& key, bool descending, int begin_bit, int end_bit) {
  constexpr unsigned long long sign = 1ULL << (8 * sizeof(Key) - 1);
  static_assert(sizeof(Key) <= sizeof sign);
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &key, sizeof key);
  if constexpr (!std::is_integral_v<Key>) {
    bits = bits > sign ? ~bits : bits | sign;  // the two zeros are equal
  } else if constexpr (std::is_signed_v<Key>) {
    bits ^= sign;
  }
  if (begin_bit >= end_bit) return 0;
  return (descending ? ~bits : bits) << (64 - end_bit) >> (64 - end_bit + begin_bit);
}

}  // namespace stand_in
}  // namespace cub
