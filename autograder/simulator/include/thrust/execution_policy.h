// On the CPU back end, thrust::device and thrust::host have one type. This gives the device the
// type of thrust::cuda::par, which the header also brings under nvcc.
#pragma once

#include <thrust/system/cuda/execution_policy.h>

#define device gpulab_cpu_policy
#include_next <thrust/execution_policy.h>
#undef device

THRUST_NAMESPACE_BEGIN
inline constexpr cuda::policy device{};
THRUST_NAMESPACE_END
