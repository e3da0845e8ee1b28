// Arithmetic with a stated rounding, such as __fadd_rz.
#pragma once

#include <cmath>

#include "abi.hpp"

#define GPULAB_SIM_NEAREST(T, letter, fused)                            \
  GPULAB_SIM_INLINE T __##letter##add_rn(T x, T y) { return x + y; }    \
  GPULAB_SIM_INLINE T __##letter##sub_rn(T x, T y) { return x - y; }    \
  GPULAB_SIM_INLINE T __##letter##mul_rn(T x, T y) { return x * y; }    \
  GPULAB_SIM_INLINE T __##letter##div_rn(T x, T y) { return x / y; }    \
  GPULAB_SIM_INLINE T __##letter##rcp_rn(T x) { return 1 / x; }         \
  GPULAB_SIM_INLINE T __##letter##sqrt_rn(T x) { return std::sqrt(x); } \
  GPULAB_SIM_INLINE T __##fused##_rn(T x, T y, T z) { return std::fma(x, y, z); }

#define GPULAB_SIM_RESULT(mode, formula, ...)                                               \
  gpulab_sim::abi::rounded(gpulab_sim::abi::Round::mode, gpulab_sim::abi::Formula::formula, \
                           __VA_ARGS__)
#define GPULAB_SIM_DIRECTED(T, letter, fused, mode)                                              \
  GPULAB_SIM_INLINE T __##letter##add_##mode(T x, T y) {                                         \
    return GPULAB_SIM_RESULT(mode, Add, x, y);                                                   \
  }                                                                                              \
  GPULAB_SIM_INLINE T __##letter##sub_##mode(T x, T y) { return __##letter##add_##mode(x, -y); } \
  GPULAB_SIM_INLINE T __##letter##mul_##mode(T x, T y) {                                         \
    return GPULAB_SIM_RESULT(mode, Multiply, x, y);                                              \
  }                                                                                              \
  GPULAB_SIM_INLINE T __##letter##div_##mode(T x, T y) {                                         \
    return GPULAB_SIM_RESULT(mode, Divide, x, y);                                                \
  }                                                                                              \
  GPULAB_SIM_INLINE T __##letter##rcp_##mode(T x) { return __##letter##div_##mode(1, x); }       \
  GPULAB_SIM_INLINE T __##letter##sqrt_##mode(T x) {                                             \
    return GPULAB_SIM_RESULT(mode, SquareRoot, x);                                               \
  }                                                                                              \
  GPULAB_SIM_INLINE T __##fused##_##mode(T x, T y, T z) {                                        \
    return GPULAB_SIM_RESULT(mode, MultiplyAdd, x, y, z);                                        \
  }

#define GPULAB_SIM_ARITHMETIC(T, letter, fused) \
  GPULAB_SIM_NEAREST(T, letter, fused)          \
  GPULAB_SIM_DIRECTED(T, letter, fused, rz)     \
  GPULAB_SIM_DIRECTED(T, letter, fused, ru)     \
  GPULAB_SIM_DIRECTED(T, letter, fused, rd)
GPULAB_SIM_ARITHMETIC(float, f, fmaf)
GPULAB_SIM_ARITHMETIC(double, d, fma)
#define __fmaf_ieee_rn __fmaf_rn
#define __fmaf_ieee_rz __fmaf_rz
#define __fmaf_ieee_ru __fmaf_ru
#define __fmaf_ieee_rd __fmaf_rd
#undef GPULAB_SIM_ARITHMETIC
#undef GPULAB_SIM_DIRECTED
#undef GPULAB_SIM_RESULT
#undef GPULAB_SIM_NEAREST
