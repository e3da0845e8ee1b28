// Task 1: a vector product, with every step of the host's side spelled out.
#include "product.hpp"

#include <gpulab/not_started.hpp>
#include <stdexcept>
#include <string>

using gpulab::opencl::check;

namespace {

// The device's own compiler builds this text while the program runs.
const char* const source = R"(
// BEGIN SOLUTION
//| // TODO: write a kernel in which each work-item multiplies one pair of elements.
__kernel void multiply(__global const float* a, __global const float* b, __global float* out,
                       int n) {
  const int i = get_global_id(0);
  if (i < n) out[i] = a[i] * b[i];
}
// END SOLUTION
)";

// BEGIN SOLUTION
//| // Helpers of your own can go here.
constexpr size_t group_size = 256;

std::string build_log(cl_program program, cl_device_id device) {
  size_t length = 0;
  check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &length));
  std::string log(length, '\0');
  check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, length, log.data(), nullptr));
  return log;
}

/// Releases its buffer at the end of the scope, even if an exception ends it.
struct Buffer {
  Buffer(cl_context context, cl_mem_flags kernel_access, size_t bytes) {
    cl_int status = CL_SUCCESS;
    memory = clCreateBuffer(context, kernel_access, bytes, nullptr, &status);
    check(status);
  }
  Buffer(const Buffer&) = delete;  // a copy would release it a second time
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { clReleaseMemObject(memory); }

  cl_mem memory = nullptr;
};
// END SOLUTION

}  // namespace

Multiplier set_up() {
  // BEGIN SOLUTION
  //| // TODO: find a platform and a device, and create a context and a queue. Create the program,
  //| // build it, and create its kernel. Give every status to check(). Delete the next line.
  //| gpulab::not_started();
  cl_platform_id platform = nullptr;
  check(clGetPlatformIDs(1, &platform, nullptr));
  cl_device_id device = nullptr;
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));

  Multiplier made;
  try {
    cl_int status = CL_SUCCESS;
    made.context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
    check(status);
    made.queue = clCreateCommandQueue(made.context, device, 0, &status);
    check(status);

    const char* text = source;
    made.program = clCreateProgramWithSource(made.context, 1, &text, nullptr, &status);
    check(status);
    status = clBuildProgram(made.program, 1, &device, "", nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
      throw std::runtime_error(build_log(made.program, device));
    }
    check(status);
    made.kernel = clCreateKernel(made.program, "multiply", &status);
    check(status);
  } catch (...) {
    tear_down(made);  // the caller never gets these objects, and so cannot release them
    throw;
  }
  return made;
  // END SOLUTION
}

void multiply_buffers(const Multiplier& multiplier, cl_mem a, cl_mem b, cl_mem out, int n) {
  // BEGIN SOLUTION
  //| // TODO: set the kernel's arguments, and enqueue it with enough work-items for any n.
  if (n == 0) return;
  check(clSetKernelArg(multiplier.kernel, 0, sizeof(cl_mem), &a));
  check(clSetKernelArg(multiplier.kernel, 1, sizeof(cl_mem), &b));
  check(clSetKernelArg(multiplier.kernel, 2, sizeof(cl_mem), &out));
  check(clSetKernelArg(multiplier.kernel, 3, sizeof(int), &n));

  // The global size counts work-items, and must be a whole number of groups.
  const size_t items = (n + group_size - 1) / group_size * group_size;
  check(clEnqueueNDRangeKernel(multiplier.queue, multiplier.kernel, 1, nullptr, &items, &group_size,
                               0, nullptr, nullptr));
  // END SOLUTION
}

void multiply_arrays(const Multiplier& multiplier, const float* a, const float* b, float* out,
                     int n) {
  // BEGIN SOLUTION
  //| // TODO: create three buffers, copy a and b in, call multiply_buffers(), read the result
  //| // back, and release the buffers.
  if (n == 0) return;  // a buffer cannot be empty
  const size_t bytes = n * sizeof(float);
  const Buffer device_a(multiplier.context, CL_MEM_READ_ONLY, bytes);
  const Buffer device_b(multiplier.context, CL_MEM_READ_ONLY, bytes);
  const Buffer device_out(multiplier.context, CL_MEM_WRITE_ONLY, bytes);

  // The queue runs its commands in order, so only the last needs to block.
  cl_command_queue queue = multiplier.queue;
  check(clEnqueueWriteBuffer(queue, device_a.memory, CL_FALSE, 0, bytes, a, 0, nullptr, nullptr));
  check(clEnqueueWriteBuffer(queue, device_b.memory, CL_FALSE, 0, bytes, b, 0, nullptr, nullptr));
  multiply_buffers(multiplier, device_a.memory, device_b.memory, device_out.memory, n);
  check(clEnqueueReadBuffer(queue, device_out.memory, CL_TRUE, 0, bytes, out, 0, nullptr, nullptr));
  // END SOLUTION
}

void tear_down(const Multiplier& multiplier) {
  // BEGIN SOLUTION
  //| // TODO: release the four objects.
  if (multiplier.kernel != nullptr) clReleaseKernel(multiplier.kernel);
  if (multiplier.program != nullptr) clReleaseProgram(multiplier.program);
  if (multiplier.queue != nullptr) clReleaseCommandQueue(multiplier.queue);
  if (multiplier.context != nullptr) clReleaseContext(multiplier.context);
  // END SOLUTION
}
