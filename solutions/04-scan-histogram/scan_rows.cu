// Task 1: a block scans a row, within each warp first, and then across the warps.
#include <gpulab/gpulab.hpp>

#include "scan_histogram.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which a block scans one row. Keep the scan of a block in a
//| // __device__ function: the next tasks can use copies of it.
constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;

/// The sum over this lane and those below it. Every lane of the warp must call this.
__device__ unsigned warp_inclusive_scan(unsigned value) {
  const int lane = threadIdx.x % warp_size;
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const unsigned from_left = __shfl_up_sync(all_lanes, value, distance);
    if (lane >= distance) value += from_left;
  }
  return value;
}

/// The sum over the threads before this one. Every thread of the block must call this, once.
__device__ unsigned block_exclusive_scan(unsigned value) {
  __shared__ unsigned warp_sums[warp_size];
  __shared__ unsigned before_warp[warp_size];
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;
  const int warps = blockDim.x / warp_size;

  const unsigned through_lane = warp_inclusive_scan(value);
  if (lane == warp_size - 1) warp_sums[warp] = through_lane;
  __syncthreads();  // or warp 0 could read a sum that another warp has yet to store

  if (warp == 0) {
    const unsigned warp_sum = lane < warps ? warp_sums[lane] : 0;
    before_warp[lane] = warp_inclusive_scan(warp_sum) - warp_sum;
  }
  __syncthreads();  // or a warp could read its offset before warp 0 has worked it out

  return before_warp[warp] + through_lane - value;
}

__global__ void scan_rows_kernel(const unsigned* in, unsigned* out, int length) {
  const int t = threadIdx.x;
  const int i = blockIdx.x * length + t;
  // Threads past the end of the row stay for the shuffles and barriers, and bring a zero.
  const unsigned before = block_exclusive_scan(t < length ? in[i] : 0);
  if (t < length) out[i] = before;
}
// END SOLUTION

}  // namespace

void scan_rows(const unsigned* in, unsigned* out, int rows, int length) {
  // BEGIN SOLUTION
  //| // TODO: launch a block for each row. Delete the next line.
  //| gpulab::not_started();
  if (rows == 0 || length == 0) return;
  const int warps = gpulab::ceil_div(length, warp_size);
  scan_rows_kernel<<<rows, warps * warp_size>>>(in, out, length);
  gpulab::check_launch();
  // END SOLUTION
}
