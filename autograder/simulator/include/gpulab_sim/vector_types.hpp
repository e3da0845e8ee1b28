// CUDA's vector types, with the sizes and alignments that they have on a GPU.
#pragma once

#include "qualifiers.hpp"

#define GPULAB_SIM_VECTORS(name, T)                                                       \
  struct name##1 {                                                                        \
    T x;                                                                                  \
  };                                                                                      \
  struct alignas(2 * sizeof(T)) name##2 {                                                 \
    T x, y;                                                                               \
  };                                                                                      \
  struct name##3 {                                                                        \
    T x, y, z;                                                                            \
  };                                                                                      \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 {                            \
    T x, y, z, w;                                                                         \
  };                                                                                      \
  GPULAB_SIM_INLINE constexpr name##1 make_##name##1(T x) { return {x}; }                 \
  GPULAB_SIM_INLINE constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  GPULAB_SIM_INLINE constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  GPULAB_SIM_INLINE constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

GPULAB_SIM_VECTORS(char, signed char)
GPULAB_SIM_VECTORS(uchar, unsigned char)
GPULAB_SIM_VECTORS(short, short)
GPULAB_SIM_VECTORS(ushort, unsigned short)
GPULAB_SIM_VECTORS(int, int)
GPULAB_SIM_VECTORS(uint, unsigned)
GPULAB_SIM_VECTORS(long, long)
GPULAB_SIM_VECTORS(ulong, unsigned long)
GPULAB_SIM_VECTORS(longlong, long long)
GPULAB_SIM_VECTORS(ulonglong, unsigned long long)
GPULAB_SIM_VECTORS(float, float)
GPULAB_SIM_VECTORS(double, double)
#undef GPULAB_SIM_VECTORS

// CUDA 13 names the alignment of its 32-byte vectors.
#define GPULAB_SIM_ALIGNED(name, T, bytes)                                                       \
  struct alignas(bytes) name##4_##bytes##a {                                                     \
    T x, y, z, w;                                                                                \
  };                                                                                             \
  GPULAB_SIM_INLINE constexpr name##4_##bytes##a make_##name##4_##bytes##a(T x, T y, T z, T w) { \
    return {x, y, z, w};                                                                         \
  }
#define GPULAB_SIM_WIDE(name, T) GPULAB_SIM_ALIGNED(name, T, 16) GPULAB_SIM_ALIGNED(name, T, 32)
GPULAB_SIM_WIDE(long, long)
GPULAB_SIM_WIDE(ulong, unsigned long)
GPULAB_SIM_WIDE(longlong, long long)
GPULAB_SIM_WIDE(ulonglong, unsigned long long)
GPULAB_SIM_WIDE(double, double)
#undef GPULAB_SIM_WIDE
#undef GPULAB_SIM_ALIGNED

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned nx = 1, unsigned ny = 1, unsigned nz = 1) : x(nx), y(ny), z(nz) {}
  constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};
