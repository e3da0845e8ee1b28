// Calls that are given a kernel's address: cudaLaunchKernel, and questions about the kernel.
#include "gpulab_sim/kernel_calls.hpp"

#include <fmt/core.h>

#include <climits>
#include <span>

#include "api/calls.hpp"

#include "device.hpp"

namespace sim {
namespace {

int most_threads(const void* kernel) {
  const auto found = device.kernels.find(kernel);
  const int bound = found != device.kernels.end() ? found->second.max_threads : 0;
  return bound > 0 ? std::min(bound, max_block_threads) : max_block_threads;
}

int resident_blocks(const void* kernel, int threads, std::size_t shared_bytes) {
  int blocks = 0;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes);
  return blocks;
}

cudaError_t launch_by_address(const void* kernel, gpulab_sim::abi::LaunchShape shape,
                              bool cooperative, void** arguments) {
  return runtime_call([&] {
    if (kernel == nullptr) return cudaErrorInvalidDeviceFunction;
    const gpulab_sim::abi::KernelType& type = kernel_at(kernel);
    for (std::size_t i = 0; i < type.parameters; ++i) {
      const Allocation* target =
          arguments != nullptr ? device.arena.find(address_of(arguments[i])) : nullptr;
      if (arguments != nullptr && arguments[i] != nullptr &&
          (target == nullptr || target->host_may_touch()))
        continue;
      return refuse_undefined(
          Kind::InvalidLaunch,
          fmt::format("`{}` is launched with no host address for argument {}", type.name, i + 1),
          "The array holds the address of each argument, even of a pointer: {&data, &size}.");
    }
    // A launch returns nothing, and leaves its result as the last error.
    const cudaError_t earlier = cudaGetLastError();
    shape.cooperative = cooperative;
    type.launch(shape, arguments);
    const cudaError_t result = cudaGetLastError();
    end_call(earlier);
    return result;
  });
}

}  // namespace

const gpulab_sim::abi::KernelType& kernel_at(const void* address) {
  if (!device.kernels.contains(address)) {
    stop_program({Kind::Unsupported,
                  "the simulator knows no kernel at this address",
                  "Is it a __global__ function? If so, declare it in this file, or define it here "
                  "if it is a template. Give its parameters other names than their types.",
                  {{site_here(), "the address is used here"}}});
  }
  return device.kernels.at(address);
}

}  // namespace sim

bool gpulab_sim::abi::add_kernel(const void* address, const KernelType& type) noexcept {
  // A declaration may lack the bounds that the definition has.
  int& bound = sim::device.kernels.try_emplace(address, type).first->second.max_threads;
  bound = std::max(bound, type.max_threads);
  return true;
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  return sim::launch_by_address(kernel, {grid, block, shared_bytes, stream}, false, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
  return sim::launch_by_address(kernel, {grid, block, shared_bytes, stream}, true, arguments);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel,
                                void** arguments) {
  bool cooperative = false;
  for (const cudaLaunchAttribute& attribute : std::span(config->attrs, config->numAttrs)) {
    if (attribute.id == cudaLaunchAttributeCooperative)
      cooperative = attribute.val.cooperative != 0;
  }
  return sim::launch_by_address(
      kernel, {config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream},
      cooperative, arguments);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  using namespace sim;
  return runtime_call([&] {
    if (attributes == nullptr) return cudaErrorInvalidValue;
    if (kernel == nullptr) return cudaErrorInvalidDeviceFunction;
    *attributes = {};
    attributes->sharedSizeBytes = device.static_shared_bytes[kernel];
    attributes->constSizeBytes = device.constant_bytes;
    attributes->maxThreadsPerBlock = most_threads(kernel);
    attributes->numRegs = 32;  // not counted: this many never limit occupancy
    attributes->ptxVersion = attributes->binaryVersion = 10 * device.card.major + device.card.minor;
    attributes->maxDynamicSharedSizeBytes =
        static_cast<int>(device.dynamic_shared_limits.contains(kernel)
                             ? device.dynamic_shared_limits[kernel]
                             : device.card.default_shared_limit - attributes->sharedSizeBytes);
    attributes->preferredShmemCarveout =
        device.carveouts.contains(kernel) ? device.carveouts[kernel] : -1;
    return cudaSuccess;
  });
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* kernel, int blocks,
                                                      int block_size) {
  using namespace sim;
  return runtime_call([&] {
    if (bytes == nullptr || blocks <= 0 || resident_blocks(kernel, block_size, 0) < blocks)
      return cudaErrorInvalidValue;
    constexpr std::size_t unit = 128;
    *bytes = 0;
    while (resident_blocks(kernel, block_size, *bytes + unit) >= blocks) *bytes += unit;
    return cudaSuccess;
  });
}

cudaError_t gpulab_sim::abi::best_block_size(int* grid_size, int* block_size, const void* kernel,
                                             int block_limit, size_t (*shared_bytes)(void*, int),
                                             void* context) {
  using namespace sim;
  return runtime_call([&] {
    if (grid_size == nullptr || block_size == nullptr) return cudaErrorInvalidValue;
    const int most = std::min(most_threads(kernel), block_limit > 0 ? block_limit : INT_MAX);
    int best_blocks = *block_size = 0;
    for (int threads = most; threads > 0; threads = (threads - 1) / warp_size * warp_size) {
      const int blocks = resident_blocks(kernel, threads, shared_bytes(context, threads));
      if (blocks * threads <= best_blocks * *block_size) continue;
      best_blocks = blocks;
      *block_size = threads;
    }
    *grid_size = best_blocks * device.card.multiprocessors;
    return cudaSuccess;
  });
}
