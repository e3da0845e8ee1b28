// Cooperative groups: partitions, work for one thread, and copies that a group makes together.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "checks.cuh"

namespace cg = cooperative_groups;

__global__ void partitions() {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const unsigned lane = warp.thread_rank();
  const auto thirds = cg::labeled_partition(warp, lane % 3);
  EXPECT(thirds.meta_group_size() == 3 && thirds.meta_group_rank() == lane % 3);
  const auto side = cg::binary_partition(warp, lane % 2 == 0);
  EXPECT(side.meta_group_size() == 2 && side.meta_group_rank() == 1 - lane % 2);
  const auto four = cg::tiled_partition(side, 4);
  EXPECT(four.thread_rank() == lane / 2 % 4 && four.shfl(lane, 0) == (lane & ~6U));
  const auto eight = cg::tiled_partition<8>(warp);
  EXPECT(eight.shfl_down(lane, 33) == (lane % 8 == 7 ? lane : lane + 1));
  EXPECT(eight.shfl_xor(lane, 5) == (lane ^ 5));
  __shared__ int bins[2];
  EXPECT(cg::labeled_partition(warp, &bins[lane % 2]).size() == 16);
}

__global__ void short_last_tile() {
  const cg::thread_group tile = cg::tiled_partition(cg::this_thread_block(), 16);
  EXPECT(tile.size() == (threadIdx.x < 32 ? 16 : 8));
}

__global__ void take_tickets(int* counter, int* tickets) {
  const auto block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<32>(block);
  const int first = cg::invoke_one_broadcast(
      warp, [&](int count) { return atomicAdd(counter, count); }, 32);
  tickets[first + warp.thread_rank()] = 1;
  cg::invoke_one(block, [&] { atomicAdd(counter + 1, 1); });
}

// Two stages take turns, and each is longer than the block.
template <class T, int Length>
__global__ void sum_rows(const T* in, int rows, int* out) {
  __shared__ T stages[2][Length];
  const auto block = cg::this_thread_block();
  int sum = 0;
  cg::memcpy_async(block, stages[0], in, sizeof stages[0]);
  for (int row = 0; row < rows; ++row) {
    if (row + 1 < rows) {
      cg::memcpy_async(block, stages[(row + 1) % 2], Length, in + (row + 1) * Length, 1000);
      cg::wait_prior<1>(block);
    } else {
      cg::wait(block);
    }
    sum += stages[row % 2][Length - 1 - threadIdx.x];
    block.sync();
  }
  out[threadIdx.x] = sum;
}

template <class T, int Length>
static void copy_rows() {
  const Array<T> in(3 * Length, 0, 1);
  const Array<int> out(32);
  sum_rows<T, Length><<<1, 32>>>(in.data(), 3, out.data());
  EXPECT(out.at(0) == 6 * Length - 3 && out.at(31) == 6 * Length - 96);
}

__global__ void copy_within_global(int* values) {
  const auto block = cg::this_thread_block();
  cg::memcpy_async(block, values, values + 40, 40 * sizeof(int));
  cg::wait(block);
}

template <int Size>
__global__ void collectives(int* totals) {
  __shared__ cg::block_tile_memory<256> scratch;
  __shared__ int cells[256];
  const auto block = cg::this_thread_block(scratch);
  const cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(block);
  const int rank = tile.thread_rank();
  const int first = tile.meta_group_rank() * Size;
  EXPECT(first + rank == threadIdx.x && tile.meta_group_size() == 256 / Size);
  cells[threadIdx.x] = rank;
  tile.sync();
  EXPECT(cells[first + Size - 1 - rank] == Size - 1 - rank);
  EXPECT(cg::reduce(tile, rank, cg::plus<int>()) == Size * (Size - 1) / 2);
  EXPECT(cg::reduce(tile, 1.5 * threadIdx.x, cg::less<double>()) == 1.5 * first);
  EXPECT(cg::inclusive_scan(tile, rank) == rank * (rank + 1) / 2);
  EXPECT(cg::exclusive_scan(tile, rank + 1, cg::greater<int>()) == rank);
  EXPECT(tile.shfl(threadIdx.x, Size - 3) == first + Size - 3);
  EXPECT(tile.any(rank == Size - 1) && !tile.all(rank != 1));
  EXPECT(cg::tiled_partition<4>(tile).meta_group_rank() == rank / 4);

  cuda::atomic_ref<int, cuda::thread_scope_device> sum(totals[0]);
  cuda::atomic_ref<int, cuda::thread_scope_device> taken(totals[1]);
  cg::reduce_update_async(tile, sum, 2, cg::plus<int>());
  EXPECT(cg::exclusive_scan_update(tile, taken, 1) % Size == rank);

  block.sync();
  cells[threadIdx.x] = -1;
  auto token = block.barrier_arrive();
  // NOLINTNEXTLINE(performance-move-const-arg)
  block.barrier_wait(std::move(token));
  EXPECT(cells[255 - threadIdx.x] == -1);
}

// Each round reads what other blocks wrote in the last.
__global__ void rotate(int* from, int* to, int rounds) {
  __shared__ int kept;
  const cg::grid_group grid = cg::this_grid();
  EXPECT(grid.is_valid());
  if (threadIdx.x == 0) kept = blockIdx.x;
  for (int round = 0; round < rounds; ++round) {
    to[grid.thread_rank()] = from[(grid.thread_rank() + 300) % grid.size()];
    round % 2 == 0 ? grid.sync() : cg::sync(grid);
    int* const spare = from;
    from = to;
    to = spare;
  }
  EXPECT(kept == blockIdx.x);
}

static void rotate_whole_card() {
  int can = 0;
  int multiprocessors = 0;
  int blocks = 0;
  cudaDeviceGetAttribute(&can, cudaDevAttrCooperativeLaunch, 0);
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, rotate, 256, 0);
  blocks *= multiprocessors;
  const Array<int> values(2 * blocks * 256, 0, 1);
  int* from = values.data();
  int* to = from + blocks * 256;
  int rounds = 4;
  void* arguments[] = {&from, &to, &rounds};
  EXPECT(can == 1 && cudaLaunchCooperativeKernel(rotate, blocks, 256, arguments) == cudaSuccess);
  EXPECT(values.at(0) == 1200 && values.at(blocks * 256 - 1) == 1199);
}

int main() {
  rotate_whole_card();
  const Array<int> totals(2);
  collectives<8><<<1, 256>>>(totals.data());
  collectives<128><<<8, 256>>>(totals.data());
  EXPECT(totals.at(0) == 9 * 512 && totals.at(1) == 9 * 256);
  partitions<<<1, 64>>>();
  short_last_tile<<<1, 40>>>();
  const Array<int> counters(2);
  const Array<int> tickets(128);
  take_tickets<<<2, 64>>>(counters.data(), tickets.data());
  EXPECT(counters.at(0) == 128 && counters.at(1) == 2 && tickets.at(127) == 1);
  copy_rows<int, 70>();
  copy_rows<long long, 70>();
  copy_rows<short, 33>();
  copy_rows<unsigned char, 64>();
  const Array<int> values(80, 0, 1);
  copy_within_global<<<1, 32>>>(values.data());
  EXPECT(values.at(39) == 79);
  return finish();
}
