// The DPX intrinsics: a minimum or maximum that is fused with an addition, with another minimum or
// maximum, or with a clamp at zero (relu). The 16x2 forms treat a word as two numbers.
#pragma once

#include "device_math.hpp"
#include "simd.hpp"

#define GPULAB_SIM_DPX(op, kind, T, pick, add)                                          \
  GPULAB_SIM_INLINE T __vi##op##3_##kind(T a, T b, T c) { return pick(pick(a, b), c); } \
  GPULAB_SIM_INLINE T __viadd##op##_##kind(T a, T b, T c) { return pick(add, c); }

#define GPULAB_SIM_DPX_RELU(op, kind, T, pick, larger)                                     \
  GPULAB_SIM_INLINE T __vi##op##_##kind##_relu(T a, T b) { return larger(pick(a, b), 0); } \
  GPULAB_SIM_INLINE T __vi##op##3_##kind##_relu(T a, T b, T c) {                           \
    return larger(__vi##op##3_##kind(a, b, c), 0);                                         \
  }                                                                                        \
  GPULAB_SIM_INLINE T __viadd##op##_##kind##_relu(T a, T b, T c) {                         \
    return larger(__viadd##op##_##kind(a, b, c), 0);                                       \
  }

// These also say whether the result is `a`.
#define GPULAB_SIM_DPX_CHOICE(op, sign, T)                                                     \
  GPULAB_SIM_INLINE T __vib##op##_##sign##32(T a, T b, bool* is_a) {                           \
    *is_a = op(a, b) == a;                                                                     \
    return op(a, b);                                                                           \
  }                                                                                            \
  GPULAB_SIM_INLINE unsigned __vib##op##_##sign##16x2(unsigned a, unsigned b, bool* high_is_a, \
                                                      bool* low_is_a) {                        \
    const unsigned result = __v##op##sign##2(a, b);                                            \
    *high_is_a = (result ^ a) >> 16 == 0;                                                      \
    *low_is_a = (result ^ a) << 16 == 0;                                                       \
    return result;                                                                             \
  }

#define GPULAB_SIM_DPX_FAMILY(op)                                 \
  GPULAB_SIM_DPX(op, s32, int, op, a + b)                         \
  GPULAB_SIM_DPX(op, u32, unsigned, op, a + b)                    \
  GPULAB_SIM_DPX(op, s16x2, unsigned, __v##op##s2, __vadd2(a, b)) \
  GPULAB_SIM_DPX(op, u16x2, unsigned, __v##op##u2, __vadd2(a, b)) \
  GPULAB_SIM_DPX_RELU(op, s32, int, op, max)                      \
  GPULAB_SIM_DPX_RELU(op, s16x2, unsigned, __v##op##s2, __vmaxs2) \
  GPULAB_SIM_DPX_CHOICE(op, s, int)                               \
  GPULAB_SIM_DPX_CHOICE(op, u, unsigned)
GPULAB_SIM_DPX_FAMILY(min)
GPULAB_SIM_DPX_FAMILY(max)
#undef GPULAB_SIM_DPX_FAMILY
#undef GPULAB_SIM_DPX_CHOICE
#undef GPULAB_SIM_DPX_RELU
#undef GPULAB_SIM_DPX
