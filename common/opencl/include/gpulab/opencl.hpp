// OpenCL's host side in a few lines. Everything releases itself, and a failed call throws.
//
//   Queue queue;
//   Buffer<float> x(queue, values);
//   queue.launch(queue.kernel(source, "scale"), {n}, {256}, x, 2.0f, n);
//   values = x.to_vector();
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "gpulab/not_started.hpp"
#include "gpulab/opencl_device.hpp"
#include "gpulab/opencl_error.hpp"
#include "gpulab/owned.hpp"
#include "gpulab/task_file.hpp"

namespace gpulab::opencl {

using OwnedEvent = Owned<cl_event, clReleaseEvent>;
using OwnedMemory = Owned<cl_mem, clReleaseMemObject>;
using OwnedQueue = Owned<cl_command_queue, clReleaseCommandQueue>;

/// A number of work-items in one or two dimensions. x is dimension 0.
struct Range {
  template <typename X>
  Range(X x, SourceLine where = SourceLine::here())
      : size{static_cast<std::size_t>(x), 1}, dimensions(1), where(where) {}
  template <typename X, typename Y>
  Range(X x, Y y, SourceLine where = SourceLine::here())
      : size{static_cast<std::size_t>(x), static_cast<std::size_t>(y)},
        dimensions(2),
        where(where) {}

  std::size_t size[2];
  cl_uint dimensions;
  SourceLine where;  // so that launch(), whose last arguments are the kernel's, knows its caller
};

/// The argument for a `__local T*` parameter: `count` elements for each work-group.
template <typename T>
struct Local {
  std::size_t count;
};

template <typename T>
class Buffer;

inline cl_int set_argument(cl_kernel kernel, cl_uint index, cl_mem memory) {
  return clSetKernelArg(kernel, index, sizeof(cl_mem), &memory);
}

template <typename T>
cl_int set_argument(cl_kernel kernel, cl_uint index, const Buffer<T>& buffer) {
  return set_argument(kernel, index, static_cast<cl_mem>(buffer));
}

template <typename T>
cl_int set_argument(cl_kernel kernel, cl_uint index, Local<T> local) {
  return clSetKernelArg(kernel, index, local.count * sizeof(T), nullptr);
}

template <typename T>
cl_int set_argument(cl_kernel kernel, cl_uint index, const T& value) {
  static_assert(!std::is_pointer_v<T>, "a kernel cannot follow a host pointer: pass a buffer");
  static_assert(std::is_trivially_copyable_v<T>, "a kernel takes buffers and plain values");
  return clSetKernelArg(kernel, index, sizeof value, &value);
}

/// A context for one device, and a queue whose commands run in order.
class Queue {
 public:
  explicit Queue(const Device& device = choose_device(), SourceLine where = SourceLine::here())
      : device_(device) {
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform), 0};
    cl_int status = CL_SUCCESS;
    *context_.put() = clCreateContext(properties, 1, &device.id, nullptr, nullptr, &status);
    check(status, where);
    *queue_.put() = clCreateCommandQueue(context_, device.id, 0, &status);
    check(status, where);
  }

  const Device& device() const { return device_; }
  cl_context context() const { return context_; }
  operator cl_command_queue() const { return queue_; }

  /// Waits until every command so far has run.
  void finish(SourceLine where = SourceLine::here()) const { check(clFinish(queue_), where); }

  /// The kernel `name` in `source`. A build takes far longer than a launch, so the queue keeps
  /// what it built: do not release the kernel. A failed build throws a CompileError with the log.
  cl_kernel kernel(std::string_view source, std::string_view name, std::string_view options = "",
                   SourceLine where = SourceLine::here()) {
    Program& program = build(source, options, where);
    for (const Kernel& known : program.kernels) {
      if (known.name == name) return known.handle;
    }
    std::list<Kernel> added(1);
    Kernel& kernel = added.front();
    kernel.name = name;
    cl_int status = CL_SUCCESS;
    *kernel.handle.put() = clCreateKernel(program.handle, kernel.name.c_str(), &status);
    check(status, where);
    program.kernels.splice(program.kernels.end(), added);
    return kernel.handle;
  }

  /// Enqueues at least `global` work-items, in groups of `local`, and does not wait. Groups must
  /// be whole, so the last ones may have items to spare. An empty range launches nothing.
  template <typename... Arguments>
  void launch(cl_kernel kernel, Range global, Range local, const Arguments&... arguments) const {
    if (global.size[0] == 0 || global.size[1] == 0) return;
    [[maybe_unused]] cl_uint index = 0;
    (check(set_argument(kernel, index++, arguments), global.where), ...);
    for (int d = 0; d < 2; ++d) {
      if (local.size[d] == 0) throw Error(CL_INVALID_WORK_GROUP_SIZE, global.where);
      global.size[d] = (global.size[d] + local.size[d] - 1) / local.size[d] * local.size[d];
    }
    const cl_uint dimensions = global.dimensions | local.dimensions;
    check(clEnqueueNDRangeKernel(queue_, kernel, dimensions == 1 ? 1 : 2, nullptr, global.size,
                                 local.size, 0, nullptr, nullptr),
          global.where);
  }

  /// Working space at no cost in time, for the queue has one buffer that it lends again and
  /// again. It holds garbage, and is yours until the next call of this. Do not release it.
  cl_mem scratch(std::size_t bytes, SourceLine where = SourceLine::here()) {
    if (bytes > scratch_bytes_) {
      scratch_bytes_ = 0;
      cl_int status = CL_SUCCESS;
      *scratch_.put() = clCreateBuffer(context_, CL_MEM_READ_WRITE, bytes, nullptr, &status);
      check(status, where);
      scratch_bytes_ = bytes;
    }
    return scratch_;
  }

 private:
  struct Kernel {
    std::string name;
    Owned<cl_kernel, clReleaseKernel> handle;
  };
  struct Program {
    std::string source;
    std::string options;
    Owned<cl_program, clReleaseProgram> handle;
    std::list<Kernel> kernels;
  };

  Program& build(std::string_view source, std::string_view options, SourceLine where) {
    for (Program& known : programs_) {
      if (known.source == source && known.options == options) return known;
    }
    std::list<Program> added(1);  // joins the others only once it is built
    Program& program = added.front();
    program.source = source;
    program.options = options;
    const char* text = program.source.c_str();
    cl_int status = CL_SUCCESS;
    *program.handle.put() = clCreateProgramWithSource(context_, 1, &text, nullptr, &status);
    check(status, where);
    cl_program handle = program.handle;
    status = clBuildProgram(handle, 1, &device_.id, program.options.c_str(), nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
      throw CompileError(
          info_text(clGetProgramBuildInfo, handle, device_.id, CL_PROGRAM_BUILD_LOG));
    }
    check(status, where);
    programs_.splice(programs_.end(), added);
    return program;
  }

  Device device_;
  Owned<cl_context, clReleaseContext> context_;
  OwnedQueue queue_;
  std::list<Program> programs_;
  OwnedMemory scratch_;
  std::size_t scratch_bytes_ = 0;
};

/// `size()` elements in device memory, unset at first. It may go out of scope while a kernel is
/// using it: OpenCL frees the memory afterwards. The queue must outlive it.
template <typename T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>, "OpenCL copies elements byte by byte");

 public:
  Buffer(const Queue& queue, std::size_t size, SourceLine where = SourceLine::here())
      : queue_(queue), size_(size) {
    if (size == 0) return;  // OpenCL has no empty buffers
    // A negative int arrives here as a huge size, whose bytes would wrap around.
    if (size > SIZE_MAX / sizeof(T)) throw Error(CL_INVALID_BUFFER_SIZE, where);
    cl_int status = CL_SUCCESS;
    *memory_.put() = clCreateBuffer(queue.context(), CL_MEM_READ_WRITE, bytes(), nullptr, &status);
    check(status, where);
  }

  Buffer(const Queue& queue, const std::vector<T>& values, SourceLine where = SourceLine::here())
      : Buffer(queue, values.size(), where) {
    copy_from(values, where);
  }

  operator cl_mem() const { return memory_; }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }

  /// Replaces the contents with `values`, which must be as many.
  void copy_from(const std::vector<T>& values, SourceLine where = SourceLine::here()) {
    if (values.size() != size_) throw Error(CL_INVALID_BUFFER_SIZE, where);
    if (size_ == 0) return;
    check(clEnqueueWriteBuffer(queue_, memory_, CL_TRUE, 0, bytes(), values.data(), 0, nullptr,
                               nullptr),
          where);
  }

  /// A copy of the contents, once the commands so far have run.
  std::vector<T> to_vector(SourceLine where = SourceLine::here()) const {
    std::vector<T> values(size_);
    if (size_ == 0) return values;
    check(clEnqueueReadBuffer(queue_, memory_, CL_TRUE, 0, bytes(), values.data(), 0, nullptr,
                              nullptr),
          where);
    return values;
  }

 private:
  cl_command_queue queue_;
  std::size_t size_;
  OwnedMemory memory_;
};

}  // namespace gpulab::opencl
