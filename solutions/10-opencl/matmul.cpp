// Task 4: a work-group fetches tiles of A and B once, and all its work-items use them.
#include <string>

#include "tasks.hpp"

using namespace gpulab::opencl;

namespace {

const char* const source = R"(
// BEGIN SOLUTION
//| // TODO: write a kernel in which a group computes one tile of C. It walks along k, and at each
//| // stop copies a tile of A and a tile of B into local memory and multiplies those.
// The host defines TILE when it builds this.
__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void multiply(__global const float* a, __global const float* b, __global float* c,
              int m, int n, int k) {
  __local float a_tile[TILE][TILE] __attribute__((aligned(16)));
  __local float b_tile[TILE][TILE];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  const int col = get_global_id(0);
  const int row = get_global_id(1);

  // A work-item outside C stays: it has elements to fetch for the others.
  float sum = 0.0f;
  for (int start = 0; start < k; start += TILE) {
    // Past an edge the tiles hold zeros, which add nothing.
    a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
    b_tile[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);  // or an element could be read before it has arrived

    // A row of A's tile is read four elements at a time. CUDA's compiler can do that unasked.
    __local const float4* vectors = (__local const float4*)a_tile[y];
#pragma unroll
    for (int d = 0; d < TILE; d += 4) {
      const float4 four = vectors[d / 4];
      sum += four.x * b_tile[d][x];
      sum += four.y * b_tile[d + 1][x];
      sum += four.z * b_tile[d + 2][x];
      sum += four.w * b_tile[d + 3][x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // or the next tiles could overwrite these too early
  }
  if (row < m && col < n) c[row * n + col] = sum;
}
// END SOLUTION
)";

// BEGIN SOLUTION
//| // Constants and helpers of your own can go here.
/// The largest tile for which the device allows a work-item for each element.
int tile_size(const Device& device) {
  const auto most_items = device.info<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  size_t tile = 32;
  while (tile * tile > most_items) tile /= 2;
  return static_cast<int>(tile);
}
// END SOLUTION

}  // namespace

void matmul(Queue& queue, cl_mem a, cl_mem b, cl_mem c, int m, int n, int k) {
  // BEGIN SOLUTION
  //| // TODO: launch a group for each tile of C. Delete the next line.
  //| gpulab::not_started();
  const int tile = tile_size(queue.device());
  cl_kernel kernel = queue.kernel(source, "multiply", "-DTILE=" + std::to_string(tile));
  queue.launch(kernel, {n, m}, {tile, tile}, a, b, c, m, n, k);
  // END SOLUTION
}
