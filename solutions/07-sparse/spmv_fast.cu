// Challenge: balanced and coalesced at once, whatever the lengths of the rows.
#include <gpulab/gpulab.hpp>

#include "sparse.hpp"

// BEGIN SOLUTION
//| // Headers of your own can go here.
#include <cooperative_groups.h>
// END SOLUTION

namespace {

// BEGIN SOLUTION
//| // TODO: give every block the same amount of work, counting rows as well as entries. Load the
//| // entries as coalesced as in task 3, and keep atomics for the rows that blocks share.
// Picture the work as one list: a row's entries, then the end of that row, then the next row's
// entries, and so on (the "merge path" of Merrill and Garland). A block takes a tile of that list.
// It multiplies the tile's entries with coalesced loads, paying no attention to rows, and then adds
// up each row's products in shared memory. A row that crosses tiles is summed in pieces, which meet
// in y by atomic addition.
namespace cg = cooperative_groups;

constexpr int block_size = 256;
constexpr int items_per_thread = 8;
constexpr int max_short_row = 64;  // a thread sums up to this many products; a warp sums more

constexpr int search_lanes = 8;
constexpr int first_search_step = 1 << 30;  // a power of search_lanes, and enough for any int
constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int warps_per_block = block_size / warp_size;
constexpr int items_per_tile = block_size * items_per_thread;

/// A place in the list of work: how many row ends and how many entries come before it.
struct alignas(8) Place {
  int row;
  int entry;
};

/// Finds where each tile starts, and where the last one ends. It is a bisection in which eight
/// lanes try eight rows at once, so it waits for a third as many loads. Also clears the elements of
/// y that will be summed in pieces.
__global__ void spmv_fast_search(Csr a, int tiles, Place* tile_starts, float* y) {
  const auto group = cg::tiled_partition<search_lanes>(cg::this_thread_block());
  const int tile = (blockIdx.x * block_size + threadIdx.x) / search_lanes;
  if (tile > tiles) return;
  const long long items_before = min(1LL * tile * items_per_tile, 1LL * a.rows + a.entries);
  int ended_rows = 0;
  for (int step = first_search_step; step > 0; step /= search_lanes) {
    const long long row = ended_rows + (group.thread_rank() + 1LL) * step - 1;
    const bool has_ended = row < a.rows && a.row_offsets[row + 1] + row < items_before;
    ended_rows += step * __popc(group.ballot(has_ended));
  }
  if (group.thread_rank() > 0) return;
  tile_starts[tile] = Place{ended_rows, static_cast<int>(items_before - ended_rows)};
  if (ended_rows < a.rows) y[ended_rows] = 0;
}

/// Every lane of the warp must call this. Lane 0 gets the sum.
__device__ float warp_sum(float value) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    value += __shfl_down_sync(all_lanes, value, distance);
  }
  return value;
}

/// The arrays come one by one, and not as a Csr, so that each can be marked __restrict__.
__global__ void __launch_bounds__(block_size)
    spmv_fast_kernel(int rows, const int* __restrict__ row_offsets, const int* __restrict__ columns,
                     const float* __restrict__ values, const Place* __restrict__ tile_starts,
                     const float* __restrict__ x, float* __restrict__ y) {
  // Rows and entries are numbered from the tile's start. Row r has the products from bounds[r] up
  // to bounds[r + 1].
  __shared__ float products[items_per_tile];
  __shared__ unsigned short bounds[items_per_tile + 2];
  __shared__ int long_rows[items_per_tile / max_short_row];
  __shared__ int long_row_count;

  const Place start = tile_starts[blockIdx.x];
  const Place end = tile_starts[blockIdx.x + 1];
  const int entry_count = end.entry - start.entry;
  const int ended_rows = end.row - start.row;
  const int row_count = end.row < rows ? ended_rows + 1 : ended_rows;  // with the unfinished one

  // A tile may start anywhere. Rotating the entries among the threads lets each warp load from one
  // 128-byte line and not from two, which leaves more of the L2 cache's requests for x.
  const auto own_entry = [&](int k) {
    const int entry = k * block_size + static_cast<int>(threadIdx.x) - start.entry % warp_size;
    return k == 0 && entry < 0 ? entry + items_per_tile : entry;
  };
  // The matrix is read once, so __ldcs asks the caches to drop it first and keep x instead.
  int column[items_per_thread];
  float value[items_per_thread];
#pragma unroll
  for (int k = 0; k < items_per_thread; ++k) {
    const int entry = own_entry(k);
    column[k] = entry < entry_count ? __ldcs(columns + start.entry + entry) : -1;
    value[k] = entry < entry_count ? __ldcs(values + start.entry + entry) : 0.0f;
  }
  for (int row = threadIdx.x; row <= row_count; row += block_size) {
    bounds[row] = min(max(row_offsets[start.row + row] - start.entry, 0), entry_count);
  }
#pragma unroll
  for (int k = 0; k < items_per_thread; ++k) value[k] *= column[k] >= 0 ? x[column[k]] : 0.0f;
#pragma unroll
  for (int k = 0; k < items_per_thread; ++k) products[own_entry(k)] = value[k];
  if (threadIdx.x == 0) long_row_count = 0;
  __syncthreads();  // or rows could be summed before their products and bounds are written

  const auto write_row = [&](int row, float sum) {
    if (row == 0 || row == ended_rows) {
      atomicAdd(&y[start.row + row], sum);  // another tile may have a piece of this row
    } else {
      y[start.row + row] = sum;
    }
  };

  for (int row = threadIdx.x; row < row_count; row += block_size) {
    const int first = bounds[row];
    const int length = bounds[row + 1] - first;
    if (length > max_short_row) {
      long_rows[atomicAdd(&long_row_count, 1)] = row;
    } else {
      // Rows of 16, 32 or 64 entries would all start in the same banks, so lanes start at different
      // places in them, and wrap around.
      const int skip = length > 0 && length % 16 == 0 ? threadIdx.x % 16 : 0;
      float sum = 0;
      for (int i = skip; i < length + skip; ++i) {
        sum += products[first + (i < length ? i : i - length)];
      }
      write_row(row, sum);
    }
  }
  __syncthreads();  // or warps could read the list of long rows while it still grows

  const int lane = threadIdx.x % warp_size;
  for (int i = threadIdx.x / warp_size; i < long_row_count; i += warps_per_block) {
    const int row = long_rows[i];
    float sum = 0;
    for (int entry = bounds[row] + lane; entry < bounds[row + 1]; entry += warp_size) {
      sum += products[entry];
    }
    sum = warp_sum(sum);
    if (lane == 0) write_row(row, sum);
  }
}
// END SOLUTION

}  // namespace

void spmv_fast(Csr a, const float* x, float* y) {
  // BEGIN SOLUTION
  //| // TODO: leave the product in y. gpulab::ScratchBuffer gives cheap working space. Delete the
  //| // next line.
  //| gpulab::not_started();
  if (a.rows == 0) return;
  const int tiles = static_cast<int>(gpulab::ceil_div(1LL * a.rows + a.entries, items_per_tile));
  gpulab::ScratchBuffer<Place> tile_starts(tiles + 1);
  const int search_blocks = gpulab::ceil_div(tiles + 1, block_size / search_lanes);
  spmv_fast_search<<<search_blocks, block_size>>>(a, tiles, tile_starts.data(), y);
  spmv_fast_kernel<<<tiles, block_size>>>(a.rows, a.row_offsets, a.columns, a.values,
                                          tile_starts.data(), x, y);
  gpulab::check_launch();
  // END SOLUTION
}
