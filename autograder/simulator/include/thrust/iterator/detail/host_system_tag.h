// On the CPU back end, Thrust has one tag for host and device. A tag of its own for the host lets
// the simulator see that an algorithm on raw pointers runs there, as it would beside a GPU.
#pragma once

#include <thrust/detail/config.h>
#include <thrust/system/cpp/detail/execution_policy.h>

THRUST_NAMESPACE_BEGIN

struct host_system_tag : system::cpp::execution_policy<host_system_tag> {};

// Where an algorithm has a policy and also an array of its own on the host, the policy decides.
template <class Policy>
requires(!std::is_same_v<Policy, host_system_tag>) Policy& select_system(
    system::cpp::execution_policy<Policy>& policy, host_system_tag& /*host*/) {
  return static_cast<Policy&>(policy);
}

namespace detail {
struct seq_t;
}
namespace system::cpp::detail {
struct par_t;  // of thrust::host
}

THRUST_NAMESPACE_END

namespace gpulab_sim {

template <>
inline constexpr Side side_of<thrust::host_system_tag> = Side::Host;
template <>
inline constexpr Side side_of<thrust::detail::seq_t> = Side::Host;
template <>
inline constexpr Side side_of<thrust::system::cpp::detail::par_t> = Side::Host;
template <>
inline constexpr Side side_of<thrust::system::cpp::tag> = Side::Device;

}  // namespace gpulab_sim
