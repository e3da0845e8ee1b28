// Task 3: each work-group sums its share in local memory, and a second launch sums the sums.
#include <algorithm>

#include "tasks.hpp"

using namespace gpulab::opencl;

namespace {

const char* const source = R"(
// BEGIN SOLUTION
//| // TODO: write a kernel in which each work-item adds up many values on its own, and its group
//| // then combines those sums by a tree in local memory.
// Leaves one sum for each group in `sums`. The group's size must be a power of two.
__kernel void sum_groups(__global const float* values, int n, __global float* sums,
                         __local float* partial) {
  const int item = get_global_id(0);
  const int items = get_global_size(0);

  // A buffer is aligned for any type, so it can be read 16 bytes at a time.
  __global const float4* vectors = (__global const float4*)values;
  const int vector_count = n / 4;
  float4 running = 0.0f;
  for (int i = item; i < vector_count; i += items) running += vectors[i];
  float own = (running.x + running.y) + (running.z + running.w);
  if (item < n % 4) own += values[4 * vector_count + item];

  const int t = get_local_id(0);
  partial[t] = own;
  for (int width = get_local_size(0) / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);  // or this step could read a sum that is not yet made
    if (t < width) partial[t] += partial[t + width];
  }
  if (t == 0) sums[get_group_id(0)] = partial[0];
}
// END SOLUTION
)";

// BEGIN SOLUTION
//| // Constants and helpers of your own can go here.
constexpr int group_size = 256;

// Several times the groups that fit at once, so that compute units which finish early find more.
constexpr int groups_per_unit = 32;
constexpr int least_values_per_item = 16;

/// Enough groups to fill the device, or fewer if that would leave work-items with little to do.
int group_count(const Device& device, int n) {
  const int units = static_cast<int>(device.info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS));
  return std::clamp(n / (group_size * least_values_per_item), 1, units * groups_per_unit);
}
// END SOLUTION

}  // namespace

void sum(Queue& queue, cl_mem values, int n, cl_mem result) {
  // BEGIN SOLUTION
  //| // TODO: launch the kernel, and then join the groups' sums on the device. queue.scratch() gives
  //| // working space. Delete the next line.
  //| gpulab::not_started();
  cl_kernel kernel = queue.kernel(source, "sum_groups");
  const Local<float> partial{group_size};
  const int groups = group_count(queue.device(), n);
  cl_mem sums = queue.scratch(groups * sizeof(float));
  queue.launch(kernel, {groups * group_size}, {group_size}, values, n, sums, partial);
  queue.launch(kernel, {group_size}, {group_size}, sums, groups, result, partial);
  // END SOLUTION
}
