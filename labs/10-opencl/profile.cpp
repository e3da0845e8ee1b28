// Task 2: events say where the time went.
#include "tasks.hpp"

using namespace gpulab::opencl;

namespace {

const char* const source = R"(
__kernel void lengths(__global const float* x, __global const float* y, __global float* out,
                      int n) {
  const int i = get_global_id(0);
  if (i < n) out[i] = hypot(x[i], y[i]);
}
)";

// The kernel is given. Helpers of your own can go here.

}  // namespace

Profile profiled_lengths(Queue& queue, const float* x, const float* y, float* out, int n) {
  // TODO: create a second queue in queue.context(), one that keeps times. Enqueue the copies and
  // queue.kernel(source, "lengths") there, each with an event, and read the events' times.
  // Delete the next line.
  gpulab::not_started();
}
