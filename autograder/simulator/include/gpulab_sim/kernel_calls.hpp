// The runtime calls that take a kernel: launches, attributes and occupancy.
#pragma once

#include "launch_attributes.hpp"
#include "runtime_api.hpp"

#define cudaOccupancyDefault 0
#define cudaOccupancyDisableCachingOverride 1

struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
  int maxDynamicSharedSizeBytes, preferredShmemCarveout;
  int clusterDimMustBeSet, requiredClusterWidth, requiredClusterHeight, requiredClusterDepth;
  int clusterSchedulingPolicyPreference, nonPortableClusterSizeAllowed;
};

extern "C" {
cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr);
cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes = 0, cudaStream_t stream = nullptr);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel,
                                void** arguments);
cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int block_size, size_t shared_bytes);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* kernel, int blocks,
                                                      int block_size);
}

namespace gpulab_sim {

namespace abi {
/// `shared_bytes(context, threads)` is the dynamic shared memory of a block of that size.
cudaError_t best_block_size(int* grid_size, int* block_size, const void* kernel, int block_limit,
                            size_t (*shared_bytes)(void* context, int threads), void* context);
}  // namespace abi

template <class... Parameters>
GPULAB_SIM_INLINE cudaError_t launch_converted(const cudaLaunchConfig_t* config, const void* kernel,
                                               Parameters... arguments) {
  void* addresses[] = {const_cast<void*>(symbol_address(arguments))..., nullptr};
  return cudaLaunchKernelExC(config, kernel, addresses);
}

}  // namespace gpulab_sim

template <class Kernel>
GPULAB_SIM_INLINE cudaError_t cudaLaunchKernel(Kernel* kernel, dim3 grid, dim3 block,
                                               void** arguments, size_t shared_bytes = 0,
                                               cudaStream_t stream = nullptr) {
  return cudaLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments,
                          shared_bytes, stream);
}
template <class Kernel>
GPULAB_SIM_INLINE cudaError_t cudaLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block,
                                                          void** arguments, size_t shared_bytes = 0,
                                                          cudaStream_t stream = nullptr) {
  return cudaLaunchCooperativeKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments,
                                     shared_bytes, stream);
}
template <class... Parameters, class... Arguments>
GPULAB_SIM_INLINE cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config,
                                                 void (*kernel)(Parameters...),
                                                 Arguments&&... arguments) {
  return gpulab_sim::launch_converted<Parameters...>(config, reinterpret_cast<const void*>(kernel),
                                                     static_cast<Arguments&&>(arguments)...);
}
template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute attribute, int value) {
  return cudaFuncSetAttribute(reinterpret_cast<const void*>(kernel), attribute, value);
}
template <class Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* kernel) {
  return cudaFuncGetAttributes(attributes, reinterpret_cast<const void*>(kernel));
}
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel* kernel,
                                                          int block_size, size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, reinterpret_cast<const void*>(kernel), block_size, shared_bytes);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel* kernel,
                                                                   int block_size,
                                                                   size_t shared_bytes, unsigned) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size, shared_bytes);
}
template <class Kernel>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, Kernel* kernel, int blocks,
                                                      int block_size) {
  return cudaOccupancyAvailableDynamicSMemPerBlock(bytes, reinterpret_cast<const void*>(kernel),
                                                   blocks, block_size);
}

template <class Function, class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* grid_size, int* block_size,
                                                           Kernel* kernel, Function shared_bytes,
                                                           int block_limit = 0,
                                                           unsigned /*flags*/ = 0) {
  return gpulab_sim::abi::best_block_size(
      grid_size, block_size, reinterpret_cast<const void*>(kernel), block_limit,
      [](void* function, int threads) -> size_t {
        return (*static_cast<Function*>(function))(threads);
      },
      &shared_bytes);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, Kernel* kernel,
                                               size_t shared_bytes = 0, int block_limit = 0,
                                               unsigned /*flags*/ = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      grid_size, block_size, kernel, [=](int) { return shared_bytes; }, block_limit);
}
#define cudaOccupancyMaxPotentialBlockSizeWithFlags cudaOccupancyMaxPotentialBlockSize
#define cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags \
  cudaOccupancyMaxPotentialBlockSizeVariableSMem
