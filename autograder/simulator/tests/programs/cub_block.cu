// CUB's classes for a warp and a block.
#include <cub/block/block_reduce.cuh>
#include <cub/cub.cuh>

#include "checks.cuh"

__device__ int triangle(int n) { return n * (n - 1) / 2; }

/// Joining two ranges is associative, and tells whether they were neighbours and in order.
struct Range {
  short first;
  short end;
  bool is_whole;
};
struct Join {
  __device__ Range operator()(Range a, Range b) const {
    return {a.first, b.end, a.is_whole && b.is_whole && a.end == b.first};
  }
};
__device__ Range unit(int i) { return {static_cast<short>(i), static_cast<short>(i + 1), true}; }
__device__ bool spans(Range range, int first, int end) {
  return range.is_whole && range.first == first && range.end == end;
}

template <int Width>
__global__ void warps() {
  const int lane = threadIdx.x % Width;
  using Reduce = cub::WarpReduce<int, Width>;
  using Scan = cub::WarpScan<int, Width>;
  __shared__ typename Reduce::TempStorage reduce[8][4];
  __shared__ typename Scan::TempStorage scan[8][6];
  auto* for_reduce = reduce[threadIdx.x / Width];
  auto* for_scan = scan[threadIdx.x / Width];

  const int sum = Reduce(for_reduce[0]).Sum(lane);
  const int most = Reduce(for_reduce[1]).Reduce(lane, cuda::maximum<>{}, 5);
  if (lane == 0) EXPECT(sum == triangle(Width) && most == 4);
  const int from_head = Reduce(for_reduce[2]).HeadSegmentedSum(lane, lane % 4 == 0);
  const int to_tail = Reduce(for_reduce[3]).TailSegmentedSum(lane, lane % 4 == 3);
  if (lane % 4 == 0) EXPECT(from_head == 4 * lane + 6 && to_tail == from_head);

  int out = 0;
  int before = 0;
  int total = 0;
  Scan(for_scan[0]).InclusiveSum(lane, out);
  EXPECT(out == triangle(lane + 1));
  Scan(for_scan[1]).ExclusiveSum(lane, out, total);
  EXPECT(out == triangle(lane) && total == triangle(Width));
  Scan(for_scan[2]).ExclusiveScan(lane, out, 100, cuda::std::plus<>{}, total);
  EXPECT(out == 100 + triangle(lane) && total == triangle(Width));
  Scan(for_scan[3]).InclusiveScan(lane, out, 100, cuda::std::plus<>{}, total);
  EXPECT(out == 100 + triangle(lane + 1) && total == triangle(Width));
  Scan(for_scan[4]).Scan(lane, out, before, 3, cuda::maximum<int>{});
  EXPECT(out == max(lane, 3) && before == max(lane - 1, 3));
  EXPECT(Scan(for_scan[5]).Broadcast(lane * 2, 3) == 6);
}

struct RunningTotal {
  int total;
  __device__ int operator()(int tile) {
    total += tile;
    return total - tile;
  }
};

template <int X, int Y>
__global__ void reduce_and_scan() {
  constexpr int threads = X * Y;
  const int t = threadIdx.y * X + threadIdx.x;
  using Reduce = cub::BlockReduce<int, X, cub::BLOCK_REDUCE_WARP_REDUCTIONS, Y>;
  using Scan = cub::BlockScan<int, X, cub::BLOCK_SCAN_RAKING, Y>;
  __shared__ union {
    typename Reduce::TempStorage reduce;
    typename Scan::TempStorage scan;
  } storage;

  int items[2] = {2 * t, 2 * t + 1};
  const int sum = Reduce(storage.reduce).Sum(items);
  __syncthreads();
  const int some = Reduce(storage.reduce).Sum(t, threads - 7);
  const Range all =
      cub::BlockReduce<Range, X, cub::BLOCK_REDUCE_RAKING, Y>().Reduce(unit(t), Join());
  if (t == 0) EXPECT(sum == triangle(2 * threads) && some == triangle(threads - 7));
  if (t == 0) EXPECT(spans(all, 0, threads));

  int out = 0;
  int total = 0;
  __syncthreads();
  Scan(storage.scan).InclusiveSum(t, out, total);
  EXPECT(out == triangle(t + 1) && total == triangle(threads));
  __syncthreads();
  Scan(storage.scan).ExclusiveScan(t, out, 9, cuda::std::plus<>{}, total);
  EXPECT(out == 9 + triangle(t) && total == triangle(threads));
  RunningTotal running{0};
  for (int first = 0; first < 4 * threads; first += 2 * threads) {
    int tile[2] = {first + 2 * t, first + 2 * t + 1};
    __syncthreads();
    Scan(storage.scan).ExclusiveSum(tile, tile, running);
    EXPECT(tile[0] == triangle(first + 2 * t) && tile[1] == triangle(first + 2 * t + 1));
  }
  Range range = unit(t);
  cub::BlockScan<Range, X, cub::BLOCK_SCAN_WARP_SCANS, Y>().InclusiveScan(range, range, Join());
  EXPECT(spans(range, 0, t + 1));
}

// Many programs give the class the largest block, and say how many threads there are.
__global__ void smaller_block() {
  const float sum = cub::BlockReduce<float, 1024>().Reduce(1, cuda::std::plus<>{}, blockDim.x);
  if (threadIdx.x == 0) EXPECT(sum == blockDim.x);
}

template <cub::BlockLoadAlgorithm Load, cub::BlockStoreAlgorithm Store>
__global__ void copy_tile(const int* in, int* out, int valid) {
  int items[8];
  cub::BlockLoad<int, 64, 8, Load>().Load(in, items, valid, -1);
  for (int i = 0; i < 8; ++i) {
    const int place = Load == cub::BLOCK_LOAD_STRIPED ? threadIdx.x + 64 * i : threadIdx.x * 8 + i;
    EXPECT(items[i] == (place < valid ? place : -1));
  }
  cub::BlockStore<int, 64, 8, Store>().Store(out, items, valid);
}

template <cub::BlockLoadAlgorithm Load, cub::BlockStoreAlgorithm Store>
void copy() {
  const Array<int> in(300, 0, 1);
  const Array<int> out(300);
  copy_tile<Load, Store><<<1, 64>>>(in.data(), out.data(), 300);
  for (int i = 0; i < 300; i += 13) EXPECT(out.at(i) == i);
}

__global__ void exchange(const int* in) {
  using Exchange = cub::BlockExchange<int, 64, 2>;
  __shared__ Exchange::TempStorage storage;
  const int t = threadIdx.x;
  int items[2];
  cub::LoadDirectStriped<64>(t, in, items);
  Exchange(storage).StripedToBlocked(items, items);
  EXPECT(items[0] == 2 * t && items[1] == 2 * t + 1);
  __syncthreads();
  Exchange(storage).BlockedToWarpStriped(items);
  EXPECT(items[1] == t / 32 * 64 + t % 32 + 32);
  int ranks[2] = {127 - items[0], 127 - items[1]};
  __syncthreads();
  Exchange(storage).ScatterToStriped(items, ranks);
  EXPECT(items[0] == 127 - t && items[1] == 63 - t);
}

__global__ void sort() {
  const int t = threadIdx.x;
  float keys[2] = {};
  int values[2] = {};
  for (int i = 0; i < 2; ++i) {
    values[i] = (2 * t + i) * 37 % 128;
    keys[i] = static_cast<float>(values[i] - 50);
  }
  cub::BlockRadixSort<float, 64, 2, int>().SortDescendingBlockedToStriped(keys, values);
  EXPECT(keys[0] == 77 - t && values[0] == 127 - t && values[1] == 63 - t);

  // By one bit alone, each half keeps its order.
  unsigned char bytes[2] = {static_cast<unsigned char>(2 * t),
                            static_cast<unsigned char>(2 * t + 1)};
  cub::BlockRadixSort<unsigned char, 64, 2>().Sort(bytes, 0, 1);
  EXPECT(bytes[0] == t % 32 * 4 + t / 32 && bytes[1] == bytes[0] + 2);
}

template <cub::BlockHistogramAlgorithm Algorithm>
__global__ void histogram() {
  __shared__ unsigned counts[5];
  unsigned char items[2] = {static_cast<unsigned char>(threadIdx.x % 4), 4};
  cub::BlockHistogram<unsigned char, 64, 2, 5, Algorithm>().Histogram(items, counts);
  __syncthreads();
  EXPECT(counts[threadIdx.x % 4] == 16 && counts[4] == 64);
}

int main() {
  warps<32><<<1, 64>>>();
  warps<8><<<1, 64>>>();
  warps<12><<<1, 12>>>();
  reduce_and_scan<100, 1><<<2, 100>>>();
  reduce_and_scan<16, 4><<<1, dim3(16, 4)>>>();
  smaller_block<<<1, 70>>>();
  copy<cub::BLOCK_LOAD_DIRECT, cub::BLOCK_STORE_TRANSPOSE>();
  copy<cub::BLOCK_LOAD_STRIPED, cub::BLOCK_STORE_STRIPED>();
  copy<cub::BLOCK_LOAD_TRANSPOSE, cub::BLOCK_STORE_WARP_TRANSPOSE>();
  copy<cub::BLOCK_LOAD_WARP_TRANSPOSE, cub::BLOCK_STORE_VECTORIZE>();
  const Array<int> counting(128, 0, 1);
  exchange<<<1, 64>>>(counting.data());
  sort<<<2, 64>>>();
  histogram<cub::BLOCK_HISTO_SORT><<<1, 64>>>();
  histogram<cub::BLOCK_HISTO_ATOMIC><<<1, 64>>>();
  return finish();
}
