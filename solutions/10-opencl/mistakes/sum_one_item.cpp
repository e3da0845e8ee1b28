// The right sum, by a single work-item.
#include "tasks.hpp"

const char* const source = R"(
__kernel void sum_all(__global const float* values, int n, __global float* result) {
  float total = 0;
  for (int i = 0; i < n; ++i) total += values[i];
  *result = total;
}
)";

void sum(gpulab::opencl::Queue& queue, cl_mem values, int n, cl_mem result) {
  queue.launch(queue.kernel(source, "sum_all"), {1}, {1}, values, n, result);
}
