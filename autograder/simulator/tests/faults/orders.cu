// clang-format off
// Atomics, barriers, pipelines and groups that do not order what they should.
#include <cooperative_groups.h>

#include <cuda/pipeline>

#include "cases.cuh"

namespace cg = cooperative_groups;
using cuda::memory_order_acquire, cuda::memory_order_relaxed, cuda::memory_order_release;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

template <cuda::thread_scope Scope>
__global__ void publish(int* data, int* word, cuda::memory_order setting, cuda::memory_order reading) {
  const cuda::atomic_ref<int, Scope> flag(*word);
  if (blockIdx.x == 1) {
    data[0] = 1;  // FAULT relaxed_store: race "cuda::memory_order_release"
    flag.store(1, setting);  // FAULT block_scope: race "cuda::thread_scope_device"
  } else {
    while (flag.load(reading) == 0) {}
    data[1] = data[0];  // FAULT relaxed_load: race "cuda::memory_order_acquire"
  }
}
template <cuda::thread_scope Scope = cuda::thread_scope_device>
static void send(cuda::memory_order setting, cuda::memory_order reading) {
  const Array<int> data(2), flag(1);
  publish<Scope><<<2, 1>>>(data.data(), flag.data(), setting, reading);
}
CASE(relaxed_store) { send(memory_order_relaxed, memory_order_acquire); }
CASE(relaxed_load) { send(memory_order_release, memory_order_relaxed); }
CASE(block_scope) { send<cuda::thread_scope_block>(memory_order_release, memory_order_acquire); }

__global__ void count_in_block(int* count) { atomicAdd_block(count, 1); }  // FAULT block_atomic: race "`_block`"
CASE(block_atomic) { const Array<int> count(1); count_in_block<<<2, 32>>>(count.data()); }

__global__ void reuse(int* out, int arrivals, bool second_wait) {
  __shared__ Barrier barrier;
  __shared__ int cells[64];
  if (threadIdx.x == 0 && arrivals > 0) init(&barrier, arrivals);
  __syncthreads();
  for (int round = 0; round < 2; ++round) {
    cells[threadIdx.x] = round;  // FAULT one_wait: race "wait for that phase"
    auto token = barrier.arrive();  // FAULT no_init: uninitialized-read "before init()"
    // NOLINTNEXTLINE(performance-move-const-arg)
    barrier.wait(std::move(token));  // FAULT wrong_count: deadlock "as many arrivals"
    out[threadIdx.x] += cells[63 - threadIdx.x];
    if (second_wait) barrier.arrive_and_wait();
  }
}
CASE(one_wait) { const Array<int> out(64); reuse<<<1, 64>>>(out.data(), 64, false); }
CASE(no_init) { const Array<int> out(64); reuse<<<1, 64>>>(out.data(), 0, true); }
CASE(wrong_count) { const Array<int> out(64); reuse<<<1, 64>>>(out.data(), 65, true); }

__global__ void copy_unawaited(int* values) {
  __shared__ Barrier barrier;
  __shared__ int stage[32];
  if (threadIdx.x == 0) init(&barrier, 32);
  __syncthreads();
  cuda::memcpy_async(stage + threadIdx.x, values + threadIdx.x, sizeof(int), barrier);
  __syncthreads();
  values[threadIdx.x] = stage[threadIdx.x];  // FAULT no_barrier_wait: race "arrive_and_wait()"
}
CASE(no_barrier_wait) { const Array<int> values(32); copy_unawaited<<<1, 32>>>(values.data()); }

__global__ void fetch(int* values, int first) {
  __shared__ alignas(16) int stage[4];
  auto queue = cuda::make_pipeline();
  cuda::memcpy_async(stage, values + first, cuda::aligned_size_t<16>(16), queue);  // FAULT broken_promise: misaligned
  queue.producer_commit();
  values[0] = stage[1];  // FAULT no_consumer_wait: race "consumer_wait()"
}
CASE(broken_promise) { const Array<int> values(8); fetch<<<1, 1>>>(values.data(), 1); }
CASE(no_consumer_wait) { const Array<int> values(8); fetch<<<1, 1>>>(values.data(), 4); }

__global__ void refill(int* values) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 1> state;
  __shared__ int stage[64];
  auto queue = cuda::make_pipeline(cg::this_thread_block(), &state);
  for (int round = 0; round < 2; ++round) {
    stage[threadIdx.x] = round;  // FAULT no_producer_acquire: race "producer_acquire()"
    queue.producer_commit();
    queue.consumer_wait();
    values[threadIdx.x] = stage[0];
    queue.consumer_release();
  }
}
CASE(no_producer_acquire) { const Array<int> values(64); refill<<<1, 64>>>(values.data()); }

__global__ void split(unsigned size) {
  cg::tiled_partition(cg::this_thread_block(), size).sync();  // FAULT odd_tile: warp-mask "tiles of 24 threads"
}
CASE(odd_tile) { split<<<1, 96>>>(24); }

__global__ void across_tiles(int* out) {
  __shared__ cg::block_tile_memory<128> scratch;
  __shared__ int cells[128];
  const auto tile = cg::tiled_partition<64>(cg::this_thread_block(scratch));
  cells[threadIdx.x] = 1;
  tile.sync();
  out[threadIdx.x] = cells[127 - threadIdx.x];  // FAULT other_tile: race "only that tile"
}
CASE(other_tile) { const Array<int> out(128); across_tiles<<<1, 128>>>(out.data()); }

__global__ void meet(int blocks) {
  if (blockIdx.x >= blocks) return;
  cg::this_grid().sync();  // FAULT ordinary_launch: invalid-launch "cudaLaunchCooperativeKernel"
}
CASE(ordinary_launch) { meet<<<2, 32>>>(2); }

template <class Kernel, class Argument>
static void launch_together(Kernel kernel, int blocks, Argument argument) {
  void* arguments[] = {&argument};
  cudaLaunchCooperativeKernel(kernel, blocks, 32, arguments);  // FAULT too_many_blocks: invalid-launch "this card holds 256"
}
CASE(too_many_blocks) { launch_together(meet, 257, 257); }

__global__ void leave_early(int blocks) {
  if (blockIdx.x < blocks) cg::this_grid().sync();  // FAULT missing_block: deadlock "equally often"
}
CASE(missing_block) { launch_together(leave_early, 2, 1); }

__global__ void meet_as_any_group(int /*unused*/) {
  const cg::thread_group group = cg::this_grid();
  group.sync();  // FAULT grid_as_any_group: barrier-divergence "grid_group"
}
CASE(grid_as_any_group) { launch_together(meet_as_any_group, 2, 0); }

__global__ void swap_twice(int* values) {
  for (int round = 0; round < 2; ++round) {
    if (threadIdx.x == 0) values[blockIdx.x] = round + 1;
    cg::this_grid().sync();
    values[2 + cg::this_grid().thread_rank()] = values[1 - blockIdx.x];  // FAULT one_grid_sync: race "grid.sync()"
  }
}
CASE(one_grid_sync) { const Array<int> values(66); launch_together(swap_twice, 2, values.data()); }
