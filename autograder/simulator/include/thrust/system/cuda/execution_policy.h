// thrust::cuda::par for the CPU back end. Every algorithm waits for all streams.
#pragma once

#include <cuda_runtime.h>
#include <thrust/detail/config.h>
#include <thrust/iterator/detail/host_system_tag.h>
#include <thrust/system/cpp/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace cuda {

struct policy : cpp::execution_policy<policy>,
                thrust::detail::allocator_aware_execution_policy<system::cpp::execution_policy> {
  policy on(cudaStream_t /*stream*/) const { return *this; }
};
inline const policy par{};
inline const policy par_nosync{};

}  // namespace cuda
THRUST_NAMESPACE_END

template <>
inline constexpr gpulab_sim::Side gpulab_sim::side_of<thrust::cuda::policy> =
    gpulab_sim::Side::Device;
