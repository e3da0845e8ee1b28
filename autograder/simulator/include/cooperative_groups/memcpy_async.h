// Copies that a group makes together. Those from global to shared memory take effect at its wait.
#pragma once

#include "../cooperative_groups.h"
#include "../cuda_pipeline.h"
#include "gpulab_sim/group_copy.hpp"

namespace cooperative_groups {

template <class Group, class T, class Size>
GPULAB_SIM_INLINE void memcpy_async(const Group& group, T* to, const T* from, const Size& bytes) {
  gpulab_sim::begin_copy(group, to, from, bytes);
  __pipeline_commit();
}

/// With lengths in elements, of which it copies the smaller.
template <class Group, class T>
GPULAB_SIM_INLINE void memcpy_async(const Group& group, T* to, size_t to_count, const T* from,
                                    size_t from_count) {
  memcpy_async(group, to, from, min(to_count, from_count) * sizeof(T));
}

/// Waits for all but the latest `Left` copies.
template <unsigned Left, class Group>
GPULAB_SIM_INLINE void wait_prior(const Group& group, int line = __builtin_LINE()) {
  __pipeline_wait_prior(Left);
  group.sync(line);
}

template <class Group>
GPULAB_SIM_INLINE void wait(const Group& group, int line = __builtin_LINE()) {
  wait_prior<0>(group, line);
}

}  // namespace cooperative_groups
