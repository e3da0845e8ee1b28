// Bit, integer and conversion intrinsics, and loads and stores with cache hints.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "abi.hpp"

// Bits.

GPULAB_SIM_INLINE int __popc(unsigned x) { return __builtin_popcount(x); }
GPULAB_SIM_INLINE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
GPULAB_SIM_INLINE int __clz(unsigned x) { return x == 0 ? 32 : __builtin_clz(x); }
GPULAB_SIM_INLINE int __clzll(unsigned long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
GPULAB_SIM_INLINE int __ffs(int x) { return __builtin_ffs(x); }
GPULAB_SIM_INLINE int __ffsll(long long x) { return __builtin_ffsll(x); }

GPULAB_SIM_INLINE unsigned long long __brevll(unsigned long long x) {
  x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
  x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
  x = (x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f);
  return __builtin_bswap64(x);
}
GPULAB_SIM_INLINE unsigned __brev(unsigned x) { return __brevll(x) >> 32; }
GPULAB_SIM_INLINE unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
GPULAB_SIM_INLINE unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
GPULAB_SIM_INLINE unsigned long long __nv_bswap64(unsigned long long x) {
  return __builtin_bswap64(x);
}

/// The place of the `offset`th set bit from `base` on, counted downward if `offset` is negative.
GPULAB_SIM_INLINE unsigned __fns(unsigned mask, unsigned base, int offset) {
  const int step = offset < 0 ? -1 : 1;
  for (; base < 32; base += step) {
    if ((mask >> base & 1) != 0 && (offset == 0 || (offset -= step) == 0)) return base;
    if (offset == 0) break;
  }
  return ~0U;
}

namespace gpulab_sim {
GPULAB_SIM_INLINE std::uint64_t join(unsigned high, unsigned low) {
  return std::uint64_t{high} << 32 | low;
}
}  // namespace gpulab_sim

GPULAB_SIM_INLINE unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) {
    result |= (gpulab_sim::join(high, low) >> 8 * (selectors >> 4 * i & 7) & 0xff) << 8 * i;
  }
  return result;
}
GPULAB_SIM_INLINE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return gpulab_sim::join(high, low) << (shift < 32 ? shift : 32) >> 32;
}
GPULAB_SIM_INLINE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return gpulab_sim::join(high, low) >> (shift < 32 ? shift : 32);
}
GPULAB_SIM_INLINE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_lc(low, high, shift % 32);
}
GPULAB_SIM_INLINE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift % 32);
}

// Integers.

GPULAB_SIM_INLINE int __mul24(int x, int y) { return (x << 8 >> 8) * (y << 8 >> 8); }
GPULAB_SIM_INLINE unsigned __umul24(unsigned x, unsigned y) {
  return (x & 0xffffff) * (y & 0xffffff);
}
GPULAB_SIM_INLINE int __mulhi(int x, int y) { return static_cast<int>(std::int64_t{x} * y >> 32); }
GPULAB_SIM_INLINE unsigned __umulhi(unsigned x, unsigned y) { return std::uint64_t{x} * y >> 32; }
GPULAB_SIM_INLINE long long __mul64hi(long long x, long long y) {
  return static_cast<long long>(__int128_t{x} * y >> 64);
}
GPULAB_SIM_INLINE unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return __uint128_t{x} * y >> 64;
}
GPULAB_SIM_INLINE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
GPULAB_SIM_INLINE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
GPULAB_SIM_INLINE unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
GPULAB_SIM_INLINE unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }
GPULAB_SIM_INLINE unsigned __sad(int x, int y, unsigned z) { return (x > y ? x - y : y - x) + z; }
GPULAB_SIM_INLINE unsigned __usad(unsigned x, unsigned y, unsigned z) {
  return (x > y ? x - y : y - x) + z;
}

// Dot products of four bytes, or of two 16-bit numbers with two of them.
#define GPULAB_SIM_DOT(T, Bytes, Shorts)                                                          \
  GPULAB_SIM_INLINE T __dp4a(Bytes a, Bytes b, T sum) {                                           \
    return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;                                   \
  }                                                                                               \
  GPULAB_SIM_INLINE T __dp2a_lo(Shorts a, Bytes b, T sum) { return sum + a.x * b.x + a.y * b.y; } \
  GPULAB_SIM_INLINE T __dp2a_hi(Shorts a, Bytes b, T sum) { return sum + a.x * b.z + a.y * b.w; } \
  GPULAB_SIM_INLINE T __dp4a(T a, T b, T sum) {                                                   \
    for (int left = 0; left < 32; left += 8) sum += (a << left >> 24) * (b << left >> 24);        \
    return sum;                                                                                   \
  }                                                                                               \
  GPULAB_SIM_INLINE T __dp2a_hi(T a, T b, T sum) {                                                \
    return sum + (a << 16 >> 16) * (b << 8 >> 24) + (a >> 16) * (b >> 24);                        \
  }                                                                                               \
  GPULAB_SIM_INLINE T __dp2a_lo(T a, T b, T sum) { return __dp2a_hi(a, b << 16, sum); }
GPULAB_SIM_DOT(int, char4, short2)
GPULAB_SIM_DOT(unsigned, uchar4, ushort2)
#undef GPULAB_SIM_DOT

// The same bits as another type.

#define GPULAB_SIM_CAST(name, To, From) \
  GPULAB_SIM_INLINE To name(From x) { return __builtin_bit_cast(To, x); }
GPULAB_SIM_CAST(__float_as_int, int, float)
GPULAB_SIM_CAST(__float_as_uint, unsigned, float)
GPULAB_SIM_CAST(__int_as_float, float, int)
GPULAB_SIM_CAST(__uint_as_float, float, unsigned)
GPULAB_SIM_CAST(__double_as_longlong, long long, double)
GPULAB_SIM_CAST(__longlong_as_double, double, long long)
#undef GPULAB_SIM_CAST

GPULAB_SIM_INLINE int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
GPULAB_SIM_INLINE int __double2hiint(double x) {
  return static_cast<int>(__double_as_longlong(x) >> 32);
}
GPULAB_SIM_INLINE double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(double, gpulab_sim::join(high, low));
}

// Conversions that round to nearest, toward zero, up or down.

namespace gpulab_sim {

using abi::Round;

template <class To, Round Mode, class From>
GPULAB_SIM_INLINE To convert(From from) {
  using Limits = std::numeric_limits<To>;
  const long double exact = from;
  const bool up = Mode == Round::ru || (Mode == Round::rz && exact < 0);
  if constexpr (std::is_integral_v<To>) {
    if (std::isnan(exact)) return sizeof(To) + sizeof(From) > 8 ? To(1) << (8 * sizeof(To) - 1) : 0;
    const long double whole = Mode == Round::rn ? rintl(exact) : up ? ceill(exact) : floorl(exact);
    return whole <= Limits::min()   ? Limits::min()
           : whole >= Limits::max() ? Limits::max()
                                    : To(whole);
  } else {
    const To nearest = static_cast<To>(from);
    if (Mode == Round::rn || (up ? nearest >= exact : nearest <= exact)) return nearest;
    return std::nextafter(nearest, up ? Limits::infinity() : -Limits::infinity());
  }
}

}  // namespace gpulab_sim

#define GPULAB_SIM_ROUNDED(name, To, From, mode)                \
  GPULAB_SIM_INLINE To name##_##mode(From x) {                  \
    return gpulab_sim::convert<To, gpulab_sim::Round::mode>(x); \
  }
#define GPULAB_SIM_CONVERT(name, To, From) \
  GPULAB_SIM_ROUNDED(name, To, From, rn)   \
  GPULAB_SIM_ROUNDED(name, To, From, rz)   \
  GPULAB_SIM_ROUNDED(name, To, From, ru)   \
  GPULAB_SIM_ROUNDED(name, To, From, rd)
#define GPULAB_SIM_CONVERSIONS(name, Integer)          \
  GPULAB_SIM_CONVERT(__float2##name, Integer, float)   \
  GPULAB_SIM_CONVERT(__double2##name, Integer, double) \
  GPULAB_SIM_CONVERT(__##name##2float, float, Integer) \
  GPULAB_SIM_CONVERT(__##name##2double, double, Integer)
GPULAB_SIM_CONVERSIONS(int, int)
GPULAB_SIM_CONVERSIONS(uint, unsigned)
GPULAB_SIM_CONVERSIONS(ll, long long)
GPULAB_SIM_CONVERSIONS(ull, unsigned long long)
GPULAB_SIM_CONVERT(__double2float, float, double)
#undef GPULAB_SIM_CONVERSIONS
#undef GPULAB_SIM_CONVERT
#undef GPULAB_SIM_ROUNDED

// Cache hints. No cache is modelled, so these are plain loads and stores.

#define GPULAB_SIM_LOAD(name)                  \
  template <class T>                           \
  GPULAB_SIM_INLINE T name(const T* address) { \
    return *address;                           \
  }
#define GPULAB_SIM_STORE(name)                                             \
  template <class T>                                                       \
  GPULAB_SIM_INLINE void name(T* address, std::type_identity_t<T> value) { \
    *address = value;                                                      \
  }
GPULAB_SIM_LOAD(__ldg)
GPULAB_SIM_LOAD(__ldca)
GPULAB_SIM_LOAD(__ldcg)
GPULAB_SIM_LOAD(__ldcs)
GPULAB_SIM_LOAD(__ldcv)
GPULAB_SIM_LOAD(__ldlu)
GPULAB_SIM_STORE(__stwb)
GPULAB_SIM_STORE(__stcg)
GPULAB_SIM_STORE(__stcs)
GPULAB_SIM_STORE(__stwt)
#undef GPULAB_SIM_LOAD
#undef GPULAB_SIM_STORE

// The rest.

GPULAB_SIM_INLINE void __trap() { gpulab_sim::abi::trap(); }
GPULAB_SIM_INLINE unsigned __isGlobal(const void* pointer) {
  return gpulab_sim::abi::lies_in(gpulab_sim::abi::Space::Global, pointer);
}
GPULAB_SIM_INLINE unsigned __isShared(const void* pointer) {
  return gpulab_sim::abi::lies_in(gpulab_sim::abi::Space::Shared, pointer);
}
GPULAB_SIM_INLINE unsigned __isConstant(const void* pointer) {
  return gpulab_sim::abi::lies_in(gpulab_sim::abi::Space::Constant, pointer);
}
GPULAB_SIM_INLINE unsigned __isLocal(const void* pointer) {
  return gpulab_sim::abi::is_local(pointer);
}
GPULAB_SIM_INLINE long long clock64() { return gpulab_sim::abi::clock(); }
GPULAB_SIM_INLINE void __nanosleep(unsigned /*nanoseconds*/) {}
#ifndef __clang__
GPULAB_SIM_INLINE void __builtin_assume(bool /*fact*/) {}
#endif
