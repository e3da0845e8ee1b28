// Cooperative groups: a block, the grid, and the handle that stands for any group.
#pragma once

#include "cuda/atomic"
#include "gpulab_sim/intrinsics.hpp"
#include "gpulab_sim/synchronisation.hpp"
#include "meetings.hpp"

namespace cooperative_groups {

class coalesced_group;

/// The lanes of a mask. If that is 0, a block or the grid.
class thread_group {
 public:
  GPULAB_SIM_INLINE void sync(int line = __builtin_LINE()) const;
  GPULAB_SIM_INLINE unsigned thread_rank() const;
  GPULAB_SIM_INLINE unsigned size() const;
  GPULAB_SIM_INLINE unsigned num_threads() const { return size(); }

 protected:
  friend coalesced_group tiled_partition(const thread_group& parent, unsigned size);

  GPULAB_SIM_INLINE thread_group(unsigned mask, bool is_grid) : mask_(mask), is_grid_(is_grid) {}

  GPULAB_SIM_INLINE void refuse_grid() const {
    if (!is_grid_) return;
    gpulab_sim::abi::report_error(
        "barrier-divergence", "the grid is used as a thread_group",
        "On a GPU it then no longer knows that it is the grid, and its sync() does not wait for "
        "other blocks. Pass it as a grid_group, or make the group's type a template parameter.");
  }

  unsigned mask_;
  bool is_grid_;
};

class thread_block : public thread_group {
 public:
  using arrival_token = std::uint64_t;
  static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_block;

  GPULAB_SIM_INLINE thread_block() : thread_group(0, false) {}

  // Barriers are told apart by their lines; __syncthreads() takes the numbers from 0 up.
  GPULAB_SIM_INLINE static void sync(int line = __builtin_LINE()) {
    gpulab_sim::sync_threads(-line);
  }
  GPULAB_SIM_INLINE static arrival_token barrier_arrive() {
    return gpulab_sim::abi::arrive_in_tile(size());
  }
  GPULAB_SIM_INLINE static void barrier_wait(arrival_token&& token) {
    gpulab_sim::abi::wait_in_tile(size(), token);
  }
  GPULAB_SIM_INLINE static unsigned thread_rank() { return gpulab_sim::thread_rank(); }
  GPULAB_SIM_INLINE static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  GPULAB_SIM_INLINE static unsigned num_threads() { return size(); }
  GPULAB_SIM_INLINE static dim3 group_index() { return blockIdx; }
  GPULAB_SIM_INLINE static dim3 thread_index() { return threadIdx; }
  GPULAB_SIM_INLINE static dim3 group_dim() { return blockDim; }
  GPULAB_SIM_INLINE static dim3 dim_threads() { return blockDim; }
};

class grid_group : public thread_group {
 public:
  using arrival_token = std::uint64_t;
  static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_device;

  GPULAB_SIM_INLINE grid_group() : thread_group(0, true) {}

  GPULAB_SIM_INLINE static bool is_valid() { return gpulab_sim::abi::is_cooperative_launch(); }
  GPULAB_SIM_INLINE static void sync(int line = __builtin_LINE()) {
    barrier_wait(barrier_arrive(line), line);
  }
  GPULAB_SIM_INLINE static arrival_token barrier_arrive(int line = __builtin_LINE()) {
    thread_block::sync(line);
    return gpulab_sim::abi::arrive_in_grid();
  }
  GPULAB_SIM_INLINE static void barrier_wait(arrival_token&& token, int line = __builtin_LINE()) {
    gpulab_sim::abi::wait_in_grid(token);
    thread_block::sync(line);
  }

  GPULAB_SIM_INLINE static unsigned long long num_blocks() {
    return 1ULL * gridDim.x * gridDim.y * gridDim.z;
  }
  GPULAB_SIM_INLINE static unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  GPULAB_SIM_INLINE static unsigned long long size() { return num_blocks() * thread_block::size(); }
  GPULAB_SIM_INLINE static unsigned long long num_threads() { return size(); }
  GPULAB_SIM_INLINE static unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + gpulab_sim::thread_rank();
  }
  GPULAB_SIM_INLINE static dim3 group_dim() { return gridDim; }
  GPULAB_SIM_INLINE static dim3 dim_blocks() { return gridDim; }
  GPULAB_SIM_INLINE static dim3 block_index() { return blockIdx; }
  GPULAB_SIM_INLINE static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  GPULAB_SIM_INLINE static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
};

GPULAB_SIM_INLINE void thread_group::sync(int line) const {
  if (mask_ != 0) return __syncwarp(mask_);
  refuse_grid();
  thread_block::sync(line);
}
GPULAB_SIM_INLINE unsigned thread_group::thread_rank() const {
  if (mask_ != 0) return __popc(mask_ & ((1U << gpulab_sim::lane()) - 1));
  refuse_grid();
  return thread_block::thread_rank();
}
GPULAB_SIM_INLINE unsigned thread_group::size() const {
  if (mask_ != 0) return __popc(mask_);
  refuse_grid();
  return thread_block::size();
}

/// The runtime keeps the state of large tiles itself.
template <unsigned MostThreads = 1024>
struct block_tile_memory {};

GPULAB_SIM_INLINE thread_block this_thread_block() { return {}; }
template <unsigned MostThreads>
GPULAB_SIM_INLINE thread_block this_thread_block(block_tile_memory<MostThreads>& /*scratch*/) {
  return {};
}
GPULAB_SIM_INLINE grid_group this_grid() { return {}; }

template <class Group>
GPULAB_SIM_INLINE void sync(const Group& group, int line = __builtin_LINE()) {
  group.sync(line);
}

template <class Group>
GPULAB_SIM_INLINE void synchronize(const Group& group, int line = __builtin_LINE()) {
  group.sync(line);
}
template <class Group>
GPULAB_SIM_INLINE auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group>
GPULAB_SIM_INLINE auto group_size(const Group& group) {
  return group.size();
}

}  // namespace cooperative_groups
