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

// BEGIN SOLUTION
//| // The kernel is given. Helpers of your own can go here.
constexpr size_t group_size = 256;

cl_ulong nanoseconds(cl_event event, cl_profiling_info moment) {
  cl_ulong time = 0;
  check(clGetEventProfilingInfo(event, moment, sizeof time, &time, nullptr));
  return time;
}

/// The clock's readings can be too large for a double, so they are subtracted as integers.
double seconds_between(cl_ulong earlier, cl_ulong later) {
  return 1e-9 * static_cast<double>(later - earlier);
}

double running_time(cl_event event) {
  return seconds_between(nanoseconds(event, CL_PROFILING_COMMAND_START),
                         nanoseconds(event, CL_PROFILING_COMMAND_END));
}
// END SOLUTION

}  // namespace

Profile profiled_lengths(Queue& queue, const float* x, const float* y, float* out, int n) {
  // BEGIN SOLUTION
  //| // TODO: create a second queue in queue.context(), one that keeps times. Enqueue the copies and
  //| // queue.kernel(source, "lengths") there, each with an event, and read the events' times.
  //| // Delete the next line.
  //| gpulab::not_started();
  if (n == 0) return {};
  OwnedQueue timed;
  cl_int status = CL_SUCCESS;
  *timed.put() =
      clCreateCommandQueue(queue.context(), queue.device().id, CL_QUEUE_PROFILING_ENABLE, &status);
  check(status);

  const Buffer<float> device_x(queue, n), device_y(queue, n), device_out(queue, n);
  const size_t bytes = device_out.bytes();
  cl_kernel kernel = queue.kernel(source, "lengths");
  check(set_argument(kernel, 0, device_x));
  check(set_argument(kernel, 1, device_y));
  check(set_argument(kernel, 2, device_out));
  check(set_argument(kernel, 3, n));
  const size_t items = (n + group_size - 1) / group_size * group_size;

  OwnedEvent sent_x, sent_y, ran, fetched;
  check(clEnqueueWriteBuffer(timed, device_x, CL_FALSE, 0, bytes, x, 0, nullptr, sent_x.put()));
  check(clEnqueueWriteBuffer(timed, device_y, CL_FALSE, 0, bytes, y, 0, nullptr, sent_y.put()));
  check(clEnqueueNDRangeKernel(timed, kernel, 1, nullptr, &items, &group_size, 0, nullptr,
                               ran.put()));
  check(clEnqueueReadBuffer(timed, device_out, CL_FALSE, 0, bytes, out, 0, nullptr, fetched.put()));
  check(clFinish(timed));  // an event has its times only once its command has run

  return {.upload = running_time(sent_x) + running_time(sent_y),
          .kernel = running_time(ran),
          .download = running_time(fetched),
          .total = seconds_between(nanoseconds(sent_x, CL_PROFILING_COMMAND_QUEUED),
                                   nanoseconds(fetched, CL_PROFILING_COMMAND_END))};
  // END SOLUTION
}
