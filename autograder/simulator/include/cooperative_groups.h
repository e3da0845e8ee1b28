// Cooperative groups: the grid's shape, blocks, tiles of a warp, and coalesced lanes.
#pragma once

#include <cstring>
#include <type_traits>
#include <utility>

#include "cuda_runtime.h"
#include "gpulab_sim/intrinsics.hpp"
#include "gpulab_sim/synchronisation.hpp"

namespace cooperative_groups {

class coalesced_group;

/// A whole block when the mask is 0, and otherwise the lanes of the mask.
class thread_group {
 public:
  GPULAB_SIM_INLINE explicit thread_group(unsigned mask) : mask_(mask) {}

  // Barriers are told apart by their lines; __syncthreads() takes the numbers from 0 up.
  GPULAB_SIM_INLINE void sync(int line = __builtin_LINE()) const {
    mask_ == 0 ? gpulab_sim::sync_threads(-line) : __syncwarp(mask_);
  }
  GPULAB_SIM_INLINE unsigned thread_rank() const {
    return mask_ == 0 ? gpulab_sim::thread_rank()
                      : __popc(mask_ & ((1U << gpulab_sim::lane()) - 1));
  }
  GPULAB_SIM_INLINE unsigned size() const {
    return mask_ == 0 ? blockDim.x * blockDim.y * blockDim.z : __popc(mask_);
  }
  GPULAB_SIM_INLINE unsigned num_threads() const { return size(); }

 protected:
  friend coalesced_group tiled_partition(const thread_group& parent, unsigned size);

  unsigned mask_;
};

class thread_block : public thread_group {
 public:
  GPULAB_SIM_INLINE thread_block() : thread_group(0) {}
  GPULAB_SIM_INLINE static dim3 group_index() { return blockIdx; }
  GPULAB_SIM_INLINE static dim3 thread_index() { return threadIdx; }
  GPULAB_SIM_INLINE static dim3 group_dim() { return blockDim; }
  GPULAB_SIM_INLINE static dim3 dim_threads() { return blockDim; }
};

class grid_group {
 public:
  GPULAB_SIM_INLINE static unsigned long long num_blocks() {
    return 1ULL * gridDim.x * gridDim.y * gridDim.z;
  }
  GPULAB_SIM_INLINE static unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  GPULAB_SIM_INLINE static unsigned long long size() {
    return num_blocks() * thread_block().size();
  }
  GPULAB_SIM_INLINE static unsigned long long num_threads() { return size(); }
  GPULAB_SIM_INLINE static unsigned long long thread_rank() {
    return block_rank() * thread_block().size() + gpulab_sim::thread_rank();
  }
  GPULAB_SIM_INLINE static dim3 group_dim() { return gridDim; }
  GPULAB_SIM_INLINE static dim3 dim_blocks() { return gridDim; }
  GPULAB_SIM_INLINE static dim3 block_index() { return blockIdx; }
  GPULAB_SIM_INLINE static bool is_valid() { return false; }
  GPULAB_SIM_INLINE static void sync(int /*line*/ = 0) {
    gpulab_sim::abi::unsupported("a grid-wide sync()");
  }
};

/// Any set of one warp's lanes, ranked from the lowest.
class coalesced_group : public thread_group {
 public:
  GPULAB_SIM_INLINE explicit coalesced_group(unsigned mask, unsigned rank = 0, unsigned groups = 1)
      : thread_group(mask), rank_(rank), groups_(groups) {}

  GPULAB_SIM_INLINE unsigned meta_group_rank() const { return rank_; }
  GPULAB_SIM_INLINE unsigned meta_group_size() const { return groups_; }

  template <class T>
  GPULAB_SIM_INLINE T shfl(T value, unsigned rank) const {
    return from_lane(value, lane_of(rank % size()));
  }
  template <class T>
  GPULAB_SIM_INLINE T shfl_up(T value, unsigned delta) const {
    delta %= warpSize;
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T>
  GPULAB_SIM_INLINE T shfl_down(T value, unsigned delta) const {
    delta %= warpSize;
    return shfl(value, thread_rank() + (thread_rank() + delta < size() ? delta : 0));
  }
  /// As with __shfl_xor_sync, a lane beyond the tile gives nothing, but one before it is read.
  template <class T>
  GPULAB_SIM_INLINE T shfl_xor(T value, unsigned bits) const {
    const unsigned other = gpulab_sim::lane() ^ bits % warpSize;
    return from_lane(value, mask_ >> other != 0 ? other : gpulab_sim::lane());
  }
  GPULAB_SIM_INLINE int any(int vote) const { return __any_sync(mask_, vote); }
  GPULAB_SIM_INLINE int all(int vote) const { return __all_sync(mask_, vote); }
  GPULAB_SIM_INLINE unsigned ballot(int vote) const { return ranks_of(__ballot_sync(mask_, vote)); }
  template <class T>
  GPULAB_SIM_INLINE unsigned match_any(T value) const {
    return ranks_of(__match_any_sync(mask_, value));
  }
  template <class T>
  GPULAB_SIM_INLINE unsigned match_all(T value, int& same) const {
    return ranks_of(__match_all_sync(mask_, value, &same));
  }
  template <class T>
  GPULAB_SIM_INLINE coalesced_group with_label(T label) const {
    const unsigned same = __match_any_sync(mask_, label);
    const int leader = __builtin_ctz(same);
    const unsigned leaders = __ballot_sync(mask_, gpulab_sim::lane() == leader);
    return coalesced_group(same, __popc(leaders & ((1U << leader) - 1)), __popc(leaders));
  }
  GPULAB_SIM_INLINE coalesced_group on_side(bool side) const {
    const unsigned same = __match_any_sync(mask_, side);
    return same == mask_ ? coalesced_group(same) : coalesced_group(same, side, 2);
  }

 private:
  template <class T>
  GPULAB_SIM_INLINE T from_lane(T value, unsigned source) const {
    if constexpr (std::is_arithmetic_v<T>) {
      return static_cast<T>(__shfl_sync(mask_, value, source));
    } else {
      unsigned words[(sizeof(T) + 3) / 4] = {};
      std::memcpy(words, &value, sizeof(T));
      for (unsigned& word : words) word = __shfl_sync(mask_, word, source);
      std::memcpy(static_cast<void*>(&value), words, sizeof(T));
      return value;
    }
  }
  GPULAB_SIM_INLINE unsigned lane_of(unsigned rank) const {
    unsigned rest = mask_;
    for (; rank > 0; --rank) rest &= rest - 1;
    return __builtin_ctz(rest);
  }
  GPULAB_SIM_INLINE unsigned ranks_of(unsigned lanes) const {
    unsigned ranks = 0;
    for (unsigned rank = 0; rank < size(); ++rank) ranks |= (lanes >> lane_of(rank) & 1U) << rank;
    return ranks;
  }

  unsigned rank_;
  unsigned groups_;
};

GPULAB_SIM_INLINE coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  if (size > warpSize) gpulab_sim::abi::unsupported("a tile of more than 32 threads");
  const unsigned tile = parent.thread_rank() / size;
  unsigned mask = ~0U >> (warpSize - size) << (gpulab_sim::lane() & -size);
  if (parent.mask_ != 0) {  // its lanes may have gaps, so go by rank
    mask = 0;
    for (unsigned rest = parent.mask_, rank = 0; rest != 0; rest &= rest - 1, ++rank) {
      if (rank / size == tile) mask |= rest & -rest;
    }
  }
  return coalesced_group(mask, tile, (parent.size() + size - 1) / size);
}

template <unsigned Size, class Parent = void>
class thread_block_tile : public coalesced_group {
 public:
  GPULAB_SIM_INLINE thread_block_tile(const coalesced_group& lanes) : coalesced_group(lanes) {}
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};

template <unsigned Size>
GPULAB_SIM_INLINE thread_block_tile<Size> tiled_partition(const thread_group& parent) {
  static_assert(Size > 0 && (Size & (Size - 1)) == 0, "a tile's size is a power of two");
  return tiled_partition(parent, Size);
}

GPULAB_SIM_INLINE thread_block this_thread_block() { return {}; }
GPULAB_SIM_INLINE grid_group this_grid() { return {}; }
GPULAB_SIM_INLINE thread_block_tile<1> this_thread() { return tiled_partition<1>(thread_block()); }
GPULAB_SIM_INLINE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <class T>
GPULAB_SIM_INLINE coalesced_group labeled_partition(const coalesced_group& group, T label) {
  return group.with_label(label);
}
GPULAB_SIM_INLINE coalesced_group binary_partition(const coalesced_group& group, bool side) {
  return group.on_side(side);
}

template <class Group>
GPULAB_SIM_INLINE void sync(const Group& group, int line = __builtin_LINE()) {
  group.sync(line);
}

template <class Group, class Function, class... Args>
GPULAB_SIM_INLINE void invoke_one(const Group& group, Function&& function, Args&&... args) {
  if (group.thread_rank() == 0) std::forward<Function>(function)(std::forward<Args>(args)...);
}

template <class Function, class... Args>
GPULAB_SIM_INLINE auto invoke_one_broadcast(const coalesced_group& group, Function&& function,
                                            Args&&... args) {
  std::remove_cvref_t<std::invoke_result_t<Function, Args...>> result{};
  if (group.thread_rank() == 0)
    result = std::forward<Function>(function)(std::forward<Args>(args)...);
  return group.shfl(result, 0);
}

// Reductions and scans.

#define GPULAB_SIM_OPERATOR(name, formula)                             \
  template <class T>                                                   \
  struct name {                                                        \
    GPULAB_SIM_INLINE T operator()(T a, T b) const { return formula; } \
  };
GPULAB_SIM_OPERATOR(plus, a + b)
GPULAB_SIM_OPERATOR(less, b < a ? b : a)
GPULAB_SIM_OPERATOR(greater, a < b ? b : a)
GPULAB_SIM_OPERATOR(bit_and, a& b)
GPULAB_SIM_OPERATOR(bit_or, a | b)
GPULAB_SIM_OPERATOR(bit_xor, a ^ b)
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
GPULAB_SIM_INLINE T reduce(const coalesced_group& group, T value, Combine combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

}  // namespace cooperative_groups
