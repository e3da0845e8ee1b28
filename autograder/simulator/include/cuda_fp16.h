// Half precision: 5 bits of exponent and 10 of fraction.
#pragma once
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "cuda_runtime.h"
#include "gpulab_sim/half/formats.hpp"

#define GPULAB_SIM_TYPE(suffix) __half##suffix
#define GPULAB_SIM_NAME(prefix, suffix) prefix##half##suffix
#define GPULAB_SIM_NUMBER(suffix) Half##suffix
#define GPULAB_SIM_WITHOUT(suffix) __CUDA_NO_HALF##suffix
#define GPULAB_SIM_OTHER __nv_bfloat16
#include "gpulab_sim/half/family.hpp"

GPULAB_SIM_INLINE __half2 __half2half2(__half x) { return {x, x}; }

#ifndef CUDA_NO_HALF
using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;
#endif

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
