// Both inputs in one buffer, a kernel of its own, a blocking read, and events in a list.
#include <vector>

#include "tasks.hpp"

using gpulab::opencl::check;

static const char* const text = R"(
kernel void lengths(global float* data, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) data[i] = sqrt(data[i] * data[i] + data[n + i] * data[n + i]);
}
)";

Profile profiled_lengths(gpulab::opencl::Queue& queue, const float* x, const float* y, float* out,
                         int n) {
  Profile profile;
  if (n <= 0) return profile;
  const size_t bytes = 4 * static_cast<size_t>(n), local = 64, global = (n + 63) / 64 * local;
  cl_mem data = queue.scratch(2 * bytes);
  cl_kernel kernel = queue.kernel(text, "lengths");
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &data));
  check(clSetKernelArg(kernel, 1, sizeof n, &n));

  cl_int status = CL_SUCCESS;
  cl_command_queue own =
      clCreateCommandQueue(queue.context(), queue.device().id, CL_QUEUE_PROFILING_ENABLE, &status);
  check(status);
  std::vector<cl_event> events(4);
  check(clEnqueueWriteBuffer(own, data, CL_FALSE, bytes, bytes, y, 0, nullptr, &events[0]));
  check(clEnqueueWriteBuffer(own, data, CL_FALSE, 0, bytes, x, 0, nullptr, &events[1]));
  check(clEnqueueNDRangeKernel(own, kernel, 1, {}, &global, &local, 2, events.data(), &events[2]));
  check(clEnqueueReadBuffer(own, data, CL_TRUE, 0, bytes, out, 0, nullptr, &events[3]));
  check(clWaitForEvents(4, events.data()));

  double* const parts[] = {&profile.upload, &profile.upload, &profile.kernel, &profile.download};
  cl_ulong queued = 0, start = 0, end = 0;
  check(clGetEventProfilingInfo(events[0], CL_PROFILING_COMMAND_QUEUED, 8, &queued, nullptr));
  for (int i = 0; i < 4; ++i) {
    check(clGetEventProfilingInfo(events[i], CL_PROFILING_COMMAND_START, 8, &start, nullptr));
    check(clGetEventProfilingInfo(events[i], CL_PROFILING_COMMAND_END, 8, &end, nullptr));
    *parts[i] += static_cast<float>(end - start) / 1e9;
    clReleaseEvent(events[i]);
  }
  profile.total = static_cast<double>(end - queued) / 1e9;
  clReleaseCommandQueue(own);
  return profile;
}
