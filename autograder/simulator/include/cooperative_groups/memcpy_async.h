// Copies that a group makes together. Those from global to shared memory take effect at its wait.
#pragma once

#include "../cooperative_groups.h"
#include "../cuda_pipeline.h"

namespace gpulab_sim {

template <size_t Bytes>
struct alignas(Bytes) Piece {
  char bytes[Bytes];
};

/// The group's threads take turns with pieces of `Bytes` bytes.
template <size_t Bytes, class Group>
GPULAB_SIM_INLINE void copy_pieces(const Group& group, void* to, const void* from, size_t bytes) {
  auto* target = static_cast<Piece<Bytes>*>(to);
  const auto* source = static_cast<const Piece<Bytes>*>(from);
  const bool async = Bytes >= 4 && abi::can_copy_async(to, from);
  for (size_t i = group.thread_rank(); i < bytes / Bytes; i += group.size()) {
    if (async) {
      __pipeline_memcpy_async(target + i, source + i, Bytes);
    } else {
      target[i] = source[i];
    }
  }
}

}  // namespace gpulab_sim

namespace cooperative_groups {

template <class Group, class T>
GPULAB_SIM_INLINE void memcpy_async(const Group& group, T* to, const T* from, size_t bytes) {
  constexpr size_t alignment = alignof(std::conditional_t<std::is_void_v<T>, char, T>);
  if constexpr (alignment >= 4) {
    gpulab_sim::copy_pieces<(alignment < 16 ? alignment : 16)>(group, to, from, bytes);
  } else if ((reinterpret_cast<size_t>(to) | reinterpret_cast<size_t>(from) | bytes) % 4 == 0) {
    gpulab_sim::copy_pieces<4>(group, to, from, bytes);
  } else {
    gpulab_sim::copy_pieces<alignment>(group, to, from, bytes);
  }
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
