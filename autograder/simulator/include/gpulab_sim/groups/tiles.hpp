// Cooperative groups: lanes of one warp, tiles of any size, and how groups are split.
#pragma once

#include <cstring>
#include <type_traits>

#include "blocks.hpp"

namespace cooperative_groups {

/// Any set of one warp's lanes, ranked from the lowest.
class coalesced_group : public thread_group {
 public:
  static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_block;

  GPULAB_SIM_INLINE explicit coalesced_group(unsigned mask, unsigned rank = 0, unsigned groups = 1)
      : thread_group(mask, false), rank_(rank), groups_(groups) {}

  GPULAB_SIM_INLINE void sync(int /*line*/ = 0) const { __syncwarp(mask_); }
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
    if (mask_ == ~0U) return rank;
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
  if (size > warpSize || __popc(size) != 1) gpulab_sim::abi::fail_tile_size(size);
  const unsigned tile = parent.thread_rank() / size;
  const unsigned left = parent.size() - tile * size;  // the last tile may be short
  unsigned mask = ~0U >> (warpSize - (left < size ? left : size)) << (gpulab_sim::lane() & -size);
  if (parent.mask_ != 0) {  // its lanes may have gaps, so go by rank
    mask = 0;
    for (unsigned rest = parent.mask_, rank = 0; rest != 0; rest &= rest - 1, ++rank) {
      if (rank / size == tile) mask |= rest & -rest;
    }
  }
  return coalesced_group(mask, tile, (parent.size() + size - 1) / size);
}

namespace details {

/// The warp of the running thread.
GPULAB_SIM_INLINE coalesced_group whole_warp() { return coalesced_group(~0U); }

/// A tile of several warps.
template <unsigned Size>
class large_tile {
 public:
  static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_block;
  static constexpr unsigned warps = Size / warpSize;

  GPULAB_SIM_INLINE large_tile(unsigned rank, unsigned groups) : rank_(rank), groups_(groups) {}

  GPULAB_SIM_INLINE static void sync(int /*line*/ = 0) {
    gpulab_sim::abi::wait_in_tile(Size, gpulab_sim::abi::arrive_in_tile(Size));
  }
  GPULAB_SIM_INLINE static unsigned thread_rank() { return thread_block::thread_rank() % Size; }
  GPULAB_SIM_INLINE unsigned meta_group_rank() const { return rank_; }
  GPULAB_SIM_INLINE unsigned meta_group_size() const { return groups_; }

  template <class T>
  GPULAB_SIM_INLINE T shfl(T value, unsigned rank) const {
    return fold(whole_warp().shfl(value, rank), rank % Size / warpSize + 1,
                [](T /*earlier*/, T later) { return later; });
  }
  GPULAB_SIM_INLINE int any(int vote) const {
    return fold(whole_warp().any(vote), warps, [](int a, int b) { return a | b; });
  }
  GPULAB_SIM_INLINE int all(int vote) const { return !any(!vote); }

  /// Combines the values of the first `count` warps. All lanes of a warp bring the same one.
  template <class T, class Combine>
  GPULAB_SIM_INLINE static T fold(T value, unsigned count, Combine combine) {
    using namespace gpulab_sim::abi;
    static_assert(sizeof(T) <= most_tile_bytes, "a collective's type has at most 32 bytes");
    alignas(T) char bytes[warps * sizeof(T)];
    wait_in_tile(Size, arrive_in_tile(Size, &value, sizeof(T)), bytes, sizeof(T));
    const T* values = reinterpret_cast<T*>(bytes);
    T result = values[0];
    for (unsigned warp = 1; warp < count; ++warp) result = combine(result, values[warp]);
    return result;
  }

 private:
  unsigned rank_;
  unsigned groups_;
};

template <unsigned Size>
using tile_base = std::conditional_t<(Size > warpSize), large_tile<Size>, coalesced_group>;

}  // namespace details

template <unsigned Size, class Parent = void>
class thread_block_tile : public details::tile_base<Size> {
 public:
  GPULAB_SIM_INLINE thread_block_tile(const details::tile_base<Size>& threads)
      : details::tile_base<Size>(threads) {}
  GPULAB_SIM_INLINE static unsigned thread_rank() { return thread_block::thread_rank() % Size; }
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};

template <unsigned Size, class Parent>
GPULAB_SIM_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  static_assert(Size > 0 && (Size & (Size - 1)) == 0, "a tile's size is a power of two");
  const unsigned rank = parent.thread_rank() / Size;
  const unsigned groups = (parent.size() + Size - 1) / Size;
  if constexpr (Size > warpSize) {
    return details::large_tile<Size>(rank, groups);
  } else {
    return coalesced_group(~0U >> (warpSize - Size) << (gpulab_sim::lane() & -Size), rank, groups);
  }
}

GPULAB_SIM_INLINE thread_block_tile<1> this_thread() { return tiled_partition<1>(thread_block()); }
GPULAB_SIM_INLINE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <class T>
GPULAB_SIM_INLINE coalesced_group labeled_partition(const coalesced_group& group, T label) {
  return group.with_label(label);
}
GPULAB_SIM_INLINE coalesced_group binary_partition(const coalesced_group& group, bool side) {
  return group.on_side(side);
}

}  // namespace cooperative_groups
