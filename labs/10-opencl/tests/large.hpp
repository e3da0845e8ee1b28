// Buffers too long for a float to count, of which the tests set and read only the last values.
#pragma once

#include <string>
#include <vector>

#include "passes.hpp"

inline constexpr int past_float = (1 << 24) + 1;

inline constexpr const char* about_float =
    ". Look for a float that holds a size or an index: it is exact only up to 16,777,216";

struct LargeBuffer {
  /// All of its values are `most`, except for the last.
  LargeBuffer(cl_command_queue owner, float most, float last) : queue(owner) {
    using gpulab::opencl::check;
    cl_context context = nullptr;
    check(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, nullptr));
    cl_int status = CL_SUCCESS;
    *memory.put() = clCreateBuffer(context, CL_MEM_READ_WRITE, last_byte + 4, nullptr, &status);
    check(status);
    check(clEnqueueFillBuffer(queue, memory, &most, 4, 0, last_byte, 0, nullptr, nullptr));
    check(clEnqueueWriteBuffer(queue, memory, CL_TRUE, last_byte, 4, &last, 0, nullptr, nullptr));
  }

  float last() const {
    float value = 0;
    gpulab::opencl::check(
        clEnqueueReadBuffer(queue, memory, CL_TRUE, last_byte, 4, &value, 0, nullptr, nullptr));
    return value;
  }

  static constexpr std::size_t last_byte = (past_float - 1) * sizeof(float);
  cl_command_queue queue;
  gpulab::opencl::OwnedMemory memory;
};
