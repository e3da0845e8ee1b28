// The four moments in the life of one command, which clears a buffer.
#include <cstdio>
#include <gpulab/opencl.hpp>

int main() {
  using namespace gpulab::opencl;
  Queue plain;
  const Buffer<int> tallies(plain, 1 << 16);
  OwnedQueue queue;
  cl_int status = CL_SUCCESS;
  *queue.put() =
      clCreateCommandQueue(plain.context(), plain.device().id, CL_QUEUE_PROFILING_ENABLE, &status);
  check(status);

  const int zero = 0;
  cl_event cleared = nullptr;
  check(clEnqueueFillBuffer(queue, tallies, &zero, 4, 0, tallies.bytes(), 0, nullptr, &cleared));
  check(clWaitForEvents(1, &cleared));
  for (const cl_profiling_info moment : {CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_SUBMIT,
                                         CL_PROFILING_COMMAND_START, CL_PROFILING_COMMAND_END}) {
    cl_ulong reading = 0;
    check(clGetEventProfilingInfo(cleared, moment, sizeof reading, &reading, nullptr));
    std::printf("%llu ns\n", static_cast<unsigned long long>(reading));
  }
  clReleaseEvent(cleared);

  return tallies.to_vector() == std::vector<int>(tallies.size()) ? 0 : 1;
}
