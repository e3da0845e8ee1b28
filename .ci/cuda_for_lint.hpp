// Lets clang-tidy read CUDA source as plain C++, with the simulator's headers.
#pragma once

#define GPULAB_SIM_SOURCE 1
#include <gpulab_sim/qualifiers.hpp>

#undef __global__
#undef __host__
#undef __device__
#undef __shared__
#undef __constant__
#undef __managed__
#undef __launch_bounds__
#define __global__
#define __host__
#define __device__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define INLINE_PTX(...) puts(#__VA_ARGS__)

#include <cuda_runtime.h>

#include <cstdio>
