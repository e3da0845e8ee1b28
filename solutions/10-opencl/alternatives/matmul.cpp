// Tiles of 16 x 16 in groups of 16 x 4, four results to a work-item, flat local arguments, and
// guards in place of zeros.
#include "tasks.hpp"

using gpulab::opencl::Local;

static const char* const text = R"(
kernel void product(int m, int n, int k, global const float* a, global const float* b,
                    global float* c, local float* left, local float* right) {
  const int x = get_local_id(0), y = get_local_id(1);
  const int top = 16 * get_group_id(1), col = get_global_id(0);
  float sums[4] = {0};
  for (int from = 0; from < k; from += 16) {
    const int depth = min(16, k - from);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int r = y; r < 16; r += 4) {
      if (top + r < m && x < depth) left[16 * r + x] = a[(top + r) * k + from + x];
      if (r < depth && col < n) right[16 * r + x] = b[(from + r) * n + col];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < 4 && top + y + 4 * i < m && col < n; ++i) {
      for (int d = 0; d < depth; ++d) {
        sums[i] = fma(left[16 * (y + 4 * i) + d], right[16 * d + x], sums[i]);
      }
    }
  }
  for (int i = 0; i < 4 && top + y + 4 * i < m && col < n; ++i) {
    c[(top + y + 4 * i) * n + col] = sums[i];
  }
}
)";

void matmul(gpulab::opencl::Queue& queue, cl_mem a, cl_mem b, cl_mem c, int m, int n, int k) {
  queue.launch(queue.kernel(text, "product"), {n, (m + 15) / 16 * 4}, {16, 4}, m, n, k, a, b, c,
               Local<float>{256}, Local<float>{256});
}
