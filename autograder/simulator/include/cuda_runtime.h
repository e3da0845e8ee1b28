// The simulator's stand-in for CUDA's main header. As with the real one, a plain C++ compiler
// sees the types and the runtime calls, and only CUDA source also sees the device functions.
#pragma once

#ifndef __cplusplus
#error "the simulator does not model CUDA's headers in C. Compile this file as C++."
#endif

#ifdef GPULAB_SIM_SOURCE
// However this file was found, what its macros expand to is not the program's own code.
#pragma GCC system_header
// With these, std::vector tells the runtime its size, which copies are checked against.
#define _GLIBCXX_SANITIZE_STD_ALLOCATOR 1
#define _GLIBCXX_SANITIZE_VECTOR 1
#endif

#include "gpulab_sim/graphs.hpp"
#include "gpulab_sim/kernel_calls.hpp"
#include "gpulab_sim/memory_pools.hpp"
#include "gpulab_sim/qualifiers.hpp"
#include "gpulab_sim/runtime_api.hpp"
#include "gpulab_sim/textures.hpp"
#include "gpulab_sim/vector_types.hpp"
#include "library_types.h"

#ifdef GPULAB_SIM_SOURCE
#include "gpulab_sim/atomics.hpp"
#include "gpulab_sim/checked_copies.hpp"
#include "gpulab_sim/device_math.hpp"
#include "gpulab_sim/dpx.hpp"
#include "gpulab_sim/intrinsics.hpp"
#include "gpulab_sim/kernel_types.hpp"
#include "gpulab_sim/language.hpp"
#include "gpulab_sim/locals.hpp"
#include "gpulab_sim/ptx.hpp"
#include "gpulab_sim/rounding.hpp"
#include "gpulab_sim/simd.hpp"
#include "gpulab_sim/synchronisation.hpp"
#include "gpulab_sim/texture_fetches.hpp"

// These come last, so that the C and C++ libraries do not take the host compiler for nvcc.
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#endif

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
extern "C" bool gpulab_sim_use_per_thread_streams();
static const bool gpulab_has_per_thread_streams = gpulab_sim_use_per_thread_streams();
#endif

// NVIDIA's sample helpers look for these.
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__
