// Cooperative groups: partitions, work for one thread, and copies that a group makes together.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>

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

int main() {
  partitions<<<1, 64>>>();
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
