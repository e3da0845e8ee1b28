// Lets clangd read CUDA source with the simulator's headers. Those do not say which functions are
// for the device, so every function counts as being for both sides.
#pragma once
#pragma clang system_header

#pragma clang force_cuda_host_device begin
#include <stdlib.h>
#pragma clang force_cuda_host_device end

// But for `new` and `delete`, of which clang has a version for each side. The virtual
// functions of std::exception come with them, and must match those that override them.
#define __device__ __attribute__((device))
#define virtual __attribute__((host, device)) virtual
#include <new>
#undef virtual
#undef __device__

#pragma clang force_cuda_host_device begin

#define GPULAB_SIM_SOURCE 1
#include <gpulab_sim/qualifiers.hpp>

#undef __global__
#undef __host__
#undef __device__
#undef __shared__
#undef __constant__
#undef __managed__
#undef __launch_bounds__
#undef __grid_constant__
#define __global__ __attribute__((global))
#define __host__
#define __device__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __grid_constant__

#include <cuda_runtime.h>

// clang passes a launch's shape to one of these, depending on its version.
int cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0,
                      cudaStream_t stream = nullptr);
int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                cudaStream_t stream = nullptr);
