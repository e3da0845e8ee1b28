// The right product, with every factor fetched from global memory.
#include "tasks.hpp"

const char* const source = R"(
__kernel void multiply(__global const float* a, __global const float* b, __global float* c,
                       int m, int n, int k) {
  const int col = get_global_id(0);
  const int row = get_global_id(1);
  if (row >= m || col >= n) return;
  float sum = 0;
  for (int d = 0; d < k; ++d) sum += a[row * k + d] * b[d * n + col];
  c[row * n + col] = sum;
}
)";

void matmul(gpulab::opencl::Queue& queue, cl_mem a, cl_mem b, cl_mem c, int m, int n, int k) {
  queue.launch(queue.kernel(source, "multiply"), {n, m}, {16, 16}, a, b, c, m, n, k);
}
