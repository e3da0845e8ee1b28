// bfloat16: a float's 8 bits of exponent, and 7 of fraction.
#pragma once
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

#define GPULAB_SIM_TYPE(suffix) __nv_bfloat16##suffix
#define GPULAB_SIM_NAME(prefix, suffix) prefix##bfloat16##suffix
#define GPULAB_SIM_NUMBER(suffix) BFloat16##suffix
#define GPULAB_SIM_WITHOUT(suffix) __CUDA_NO_BFLOAT16##suffix
#define GPULAB_SIM_OTHER __half
#include "gpulab_sim/half/family.hpp"

GPULAB_SIM_INLINE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 x) { return {x, x}; }
inline __nv_bfloat16::__nv_bfloat16(__half x) : __nv_bfloat16(float(x)) {}
inline __half::__half(__nv_bfloat16 x) : __half(float(x)) {}

#ifndef CUDA_NO_BFLOAT16
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
#endif

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
