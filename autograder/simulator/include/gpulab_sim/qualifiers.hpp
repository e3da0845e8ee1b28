// CUDA's qualifiers. Those that the rewriter acts on must survive preprocessing.
#pragma once

#ifdef GPULAB_SIM_SOURCE
#define __global__ __global__
#define __host__ __host__
#define __device__ __device__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __launch_bounds__ __launch_bounds__
#else
#define __global__
#define __host__
#define __device__
#define __launch_bounds__(...)
#endif

#if defined(GPULAB_SIM_SOURCE) && !defined(__clang_analyzer__)  // clang-tidy has no rewriter
#define __grid_constant__ __grid_constant__
#else
#define __grid_constant__
#endif

#define __forceinline__ inline
#define __maxnreg__(count)
#define __inline_hint__
#define __builtin_align__(bytes) __align__(bytes)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define CUDART_CB
#define CUDARTAPI
#define CUDART_VERSION 13000
#define CUDA_VERSION 13000

// Inlining gives each use its own address, which is how findings name the caller's line.
#define GPULAB_SIM_INLINE __attribute__((always_inline)) inline
