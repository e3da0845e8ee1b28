// The tests' arrays. The simulator sees every stray access, so there a buffer is exact. Elsewhere
// it is a sub-buffer between guard zones.
#include <cstring>
#include <map>

#include "array_state.hpp"
#include "current_case.hpp"
#include "device.hpp"
#include "gpulab/harness/opencl.hpp"
#include "watch.hpp"

namespace harness {
namespace opencl {
namespace {

struct Storage {
  cl_command_queue queue;
  cl_mem whole;
  cl_mem elements;
};

std::map<const Array::State*, Storage> storage;
cl_command_queue tasks_queue = nullptr;

Storage make_storage(const Array::State& array) {
  const auto require = [&](cl_int status) {
    if (status == CL_SUCCESS) return;
    give_up("cannot set up the array `" + array.name + "`: " + gpulab::opencl::error_name(status));
  };
  Storage made{tasks_queue != nullptr ? tasks_queue : queue(), nullptr, nullptr};
  cl_context context = nullptr;
  require(clGetCommandQueueInfo(made.queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, {}));
  cl_int status = CL_SUCCESS;
  made.whole =
      clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, array.before.size(),
                     const_cast<unsigned char*>(array.before.data()), &status);
  require(status);
  made.elements = made.whole;
  if (gpulab_sim::OpenCLDriver* simulator = state().simulator) {
    simulator->name_buffer(made.whole, array.name, array.type.size);
    if (array.role == Role::output) simulator->mark_unwritten(made.whole);
  } else {
    const cl_buffer_region region{array.front_guard, array.bytes()};
    made.elements = clCreateSubBuffer(made.whole, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                      &region, &status);
    require(status);
  }
  lend(made.elements, array.name);
  return made;
}

}  // namespace

cl_mem buffer(const Array& array) {
  if (!array.state().on_device()) give_up("the test's `" + array.state().name + "` is no buffer");
  return array.size() == 0 ? nullptr : buffer_of(array.state());
}

void use_queue(cl_command_queue queue) { tasks_queue = queue; }

cl_mem buffer_of(const Array::State& array) { return storage.at(&array).elements; }

}  // namespace opencl

std::size_t guard_bytes(Where where) {
  return where == Where::device && opencl::state().simulator != nullptr ? 0 : 16 * 1024;
}

void allocate_and_upload(Array::State& array) {
  if (!array.on_device()) {
    array.allocation = new unsigned char[array.before.size()];
    std::memcpy(array.allocation, array.before.data(), array.before.size());
  } else if (array.options.offset > 0) {
    give_up("the test's `" + array.name + "` has an offset, which an OpenCL buffer cannot have");
  } else if (array.size > 0) {
    opencl::storage.insert_or_assign(&array, opencl::make_storage(array));
  }
}

void download(Array::State& array) {
  array.after = array.before;
  if (!array.on_device()) {
    std::memcpy(array.after.data(), array.allocation, array.after.size());
  } else if (array.size > 0) {
    const opencl::Storage& stored = opencl::storage.at(&array);
    const cl_int status = opencl::real::clEnqueueReadBuffer(
        stored.queue, stored.whole, CL_TRUE, 0, array.after.size(), array.after.data(), 0, {}, {});
    if (status == CL_SUCCESS) return;
    fail({"opencl-error", "`" + array.name + "` cannot be read after the call: " +
                              gpulab::opencl::error_name(status)});
  }
}

void release(Array::State& array) {
  delete[] array.allocation;
  opencl::storage.erase(&array);
}

}  // namespace harness
