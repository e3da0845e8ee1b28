// Cooperative groups, apart from clusters.
#pragma once

#include <utility>

#include "gpulab_sim/groups/tiles.hpp"

namespace cooperative_groups {

template <class Group, class Function, class... Args>
GPULAB_SIM_INLINE void invoke_one(const Group& group, Function&& function, Args&&... args) {
  if (group.thread_rank() == 0) std::forward<Function>(function)(std::forward<Args>(args)...);
}

template <class Group, class Function, class... Args>
GPULAB_SIM_INLINE auto invoke_one_broadcast(const Group& group, Function&& function,
                                            Args&&... args) {
  std::remove_cvref_t<std::invoke_result_t<Function, Args...>> result{};
  if (group.thread_rank() == 0)
    result = std::forward<Function>(function)(std::forward<Args>(args)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups
