// Cooperative groups: reductions and scans, for <cooperative_groups/reduce.h> and scan.h.
#pragma once

#include "cooperative_groups.h"

namespace cooperative_groups {

#define GPULAB_SIM_OPERATOR(name, formula, fetch)                      \
  template <class T>                                                   \
  struct name {                                                        \
    GPULAB_SIM_INLINE T operator()(T a, T b) const { return formula; } \
    template <class Atomic>                                            \
    GPULAB_SIM_INLINE static T update(Atomic& target, T value) {       \
      return target.fetch(value, cuda::memory_order_relaxed);          \
    }                                                                  \
  };
GPULAB_SIM_OPERATOR(plus, a + b, fetch_add)
GPULAB_SIM_OPERATOR(less, b < a ? b : a, fetch_min)
GPULAB_SIM_OPERATOR(greater, a < b ? b : a, fetch_max)
GPULAB_SIM_OPERATOR(bit_and, a& b, fetch_and)
GPULAB_SIM_OPERATOR(bit_or, a | b, fetch_or)
GPULAB_SIM_OPERATOR(bit_xor, a ^ b, fetch_xor)
#undef GPULAB_SIM_OPERATOR

template <class T, class Combine = plus<T>>
GPULAB_SIM_INLINE T inclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
  for (unsigned step = 1; step < group.size(); step *= 2) {
    const T earlier = group.shfl_up(value, step);
    if (group.thread_rank() >= step) value = combine(earlier, value);
  }
  return value;
}

template <class T, class Combine = plus<T>>
GPULAB_SIM_INLINE T exclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
  const T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T() : earlier;
}

template <class T, class Combine>
requires std::is_invocable_v<Combine, T, T> GPULAB_SIM_INLINE T reduce(const coalesced_group& group,
                                                                       T value, Combine combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

/// In the hardware's order, so that a sum of floats is rounded alike.
template <unsigned Size, class Parent, class T, class Combine>
requires std::is_invocable_v<Combine, T, T> GPULAB_SIM_INLINE T
reduce(const thread_block_tile<Size, Parent>& tile, T value, Combine combine) {
  if constexpr (Size > warpSize) {
    return tile.fold(reduce(tiled_partition<warpSize>(tile), value, combine), tile.warps, combine);
  } else {
    for (unsigned step = Size / 2; step > 0; step /= 2)
      value = combine(value, tile.shfl_xor(value, step));
    return value;
  }
}

template <unsigned Size, class T, class Combine = plus<T>>
GPULAB_SIM_INLINE T inclusive_scan(const details::large_tile<Size>& tile, T value,
                                   Combine combine = {}) {
  const unsigned warp = tile.thread_rank() / warpSize;
  value = inclusive_scan(details::whole_warp(), value, combine);
  const T before = tile.fold(details::whole_warp().shfl(value, warpSize - 1), warp, combine);
  return warp == 0 ? value : combine(before, value);
}

template <unsigned Size, class T, class Combine = plus<T>>
GPULAB_SIM_INLINE T exclusive_scan(const details::large_tile<Size>& tile, T value,
                                   Combine combine = {}) {
  const unsigned warp = tile.thread_rank() / warpSize;
  value = inclusive_scan(details::whole_warp(), value, combine);
  const T before = tile.fold(details::whole_warp().shfl(value, warpSize - 1), warp, combine);
  const T in_warp = details::whole_warp().shfl_up(value, 1);
  if (gpulab_sim::lane() == 0) return warp == 0 ? T() : before;
  return warp == 0 ? in_warp : combine(before, in_warp);
}

namespace details {

/// Returns the old value.
template <class Atomic, class T, class Combine>
GPULAB_SIM_INLINE T update_atomically(Atomic& target, T value, Combine combine) {
  if constexpr (requires { Combine::update(target, value); }) {
    return Combine::update(target, value);
  } else {
    T old = target.load(cuda::memory_order_relaxed);
    for (const gpulab_sim::Loop loop(true, 1);
         !target.compare_exchange_strong(old, combine(old, value), cuda::memory_order_relaxed);)
      gpulab_sim::Loop::next();
    return old;
  }
}

/// Adds the group's total to `target`, and gives every thread the old value.
template <class Group, class Atomic, class T, class Combine>
GPULAB_SIM_INLINE T claim_total(const Group& group, Atomic& target, T value, Combine combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) value = update_atomically(target, value, combine);
  return group.shfl(value, 0);
}

}  // namespace details

template <class Group, class Atomic, class T, class Combine = plus<T>>
GPULAB_SIM_INLINE T inclusive_scan_update(const Group& group, Atomic&& target, T value,
                                          Combine combine = {}) {
  const T old = details::claim_total(group, target, value, combine);
  return combine(old, inclusive_scan(group, value, combine));
}

template <class Group, class Atomic, class T, class Combine = plus<T>>
GPULAB_SIM_INLINE T exclusive_scan_update(const Group& group, Atomic&& target, T value,
                                          Combine combine = {}) {
  const T old = details::claim_total(group, target, value, combine);
  return combine(old, exclusive_scan(group, value, combine));
}

template <class Group, class Atomic, class T, class Combine>
GPULAB_SIM_INLINE void reduce_update_async(const Group& group, Atomic&& target, T value,
                                           Combine combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) details::update_atomically(target, value, combine);
}

template <class Group, class Target, class T, class Combine>
GPULAB_SIM_INLINE void reduce_store_async(const Group& group, Target&& target, T value,
                                          Combine combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() != 0) return;
  if constexpr (std::is_pointer_v<std::decay_t<Target>>) {
    *target = value;
  } else {
    target.store(value, cuda::memory_order_relaxed);
  }
}

}  // namespace cooperative_groups
