// The objects behind OpenCL's handles. They stay for good, but a released buffer's memory is freed.
#pragma once

#include <CL/cl_icd.h>

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "compiler/program.hpp"
#include "kernels/images.hpp"

#include "device.hpp"

namespace sim::opencl {

inline constexpr const char* device_extensions =
    "cl_khr_fp64 cl_khr_byte_addressable_store cl_khr_3d_image_writes "
    "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics "
    "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics";
inline constexpr std::size_t local_memory_bytes = 32 * kib;
inline constexpr std::size_t largest_buffer = 128 * mib;
inline constexpr std::size_t buffer_alignment = 128;
inline constexpr Triple largest_group = {max_block_threads, max_block_threads, max_block_depth};

/// Where rows of bytes lie, on the host or the device.
struct Region {
  Address first;
  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;
};

/// Every handle points to the driver's table of calls.
const cl_icd_dispatch* dispatch_table();

struct Object {
  const cl_icd_dispatch* dispatch = dispatch_table();
  cl_context context = nullptr;
  cl_uint references = 1;
};

}  // namespace sim::opencl

struct _cl_platform_id : sim::opencl::Object {};
struct _cl_device_id : sim::opencl::Object {};

struct _cl_context : sim::opencl::Object {
  static constexpr cl_int invalid = CL_INVALID_CONTEXT;
  std::vector<cl_context_properties> properties;
};

struct _cl_command_queue : sim::opencl::Object {
  static constexpr cl_int invalid = CL_INVALID_COMMAND_QUEUE;
  cl_command_queue_properties properties = 0;
  sim::Stream* stream = nullptr;    // if it is out of order, each command has one of its own
  std::vector<cl_event> unawaited;  // the commands that no later one waits for
  cl_event barrier = nullptr;       // the latest command that all later ones wait for
};

struct _cl_event : sim::opencl::Object {
  static constexpr cl_int invalid = CL_INVALID_EVENT;
  cl_command_queue queue = nullptr;
  cl_command_type type = CL_COMMAND_USER;
  cl_int status = CL_SUBMITTED;
  sim::SiteId site = sim::no_site;
  std::vector<cl_event> waits_for;
  std::function<void(sim::Stream&)> work;
  std::vector<std::function<void()>> callbacks;
  sim::Clock clock;
  cl_ulong started = 0;
  cl_ulong ended = 0;
};

struct _cl_mem : sim::opencl::Object {
  static constexpr cl_int invalid = CL_INVALID_MEM_OBJECT;
  cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
  cl_mem_flags flags = 0;
  sim::Range range;
  cl_mem parent = nullptr;
  sim::opencl::Region host{};  // with CL_MEM_USE_HOST_PTR
  sim::opencl::Image image;
  bool is_named = false;  // by a test, and not after a kernel's parameter

  struct Mapping {
    sim::opencl::Region host;
    sim::opencl::Region region;
    sim::opencl::Triple size;
    cl_map_flags flags;
  };
  std::list<Mapping> mappings;
  std::vector<char> mirror;  // what is mapped, if there is no `host`
  std::list<std::function<void()>> destructors;
};

struct _cl_sampler : sim::opencl::Object {
  static constexpr cl_int invalid = CL_INVALID_SAMPLER;
  cl_bool is_normalized = CL_FALSE;
  cl_addressing_mode addressing = CL_ADDRESS_NONE;
  cl_filter_mode filter = CL_FILTER_NEAREST;
};

struct _cl_program : sim::opencl::Object {
  static constexpr cl_int invalid = CL_INVALID_PROGRAM;
  std::string source;
  std::string options;
  std::string log;
  bool is_binary = false;
  cl_build_status status = CL_BUILD_NONE;
  const sim::opencl::Program* built = nullptr;
};

struct _cl_kernel : sim::opencl::Object {
  static constexpr cl_int invalid = CL_INVALID_KERNEL;
  cl_program program = nullptr;
  const sim::opencl::Program* built = nullptr;
  const sim::opencl::Kernel* code = nullptr;

  struct Argument {
    std::string bytes;
    cl_mem memory = nullptr;
    std::size_t local_bytes = 0;
  };
  std::vector<std::optional<Argument>> arguments;
};

namespace sim::opencl {

cl_platform_id the_platform();
cl_device_id the_device();

/// A call fails with this code.
struct Refusal {
  cl_int code;
};

inline void require(bool holds, cl_int code) {
  if (!holds) throw Refusal{code};
}

template <class T>
std::set<const T*>& all_objects() {
  static auto* objects = new std::set<const T*>;
  return *objects;
}

template <class T>
T& valid(T* handle, cl_int code = T::invalid) {
  require(all_objects<T>().contains(handle), code);
  return *handle;
}

template <class T>
void retain(T* handle) {
  ++valid(handle).references;
}

/// Other objects may still refer to it, so the handle stays valid.
template <class T>
void release(T* handle) {
  if (valid(handle).references > 0) --handle->references;
}

template <class T>
T* create(cl_context context) {
  T* object = new T();
  object->context = context;
  all_objects<T>().insert(object);
  return object;
}

/// The answer to one of the clGet...Info calls.
struct Info {
  std::string bytes;

  template <class T>
  static Info of(const T& value) {
    return {
        {reinterpret_cast<const char*>(&value), sizeof(T)}};  // NOLINT(bugprone-sizeof-expression)
  }
  template <class T>
  static Info list(const std::vector<T>& values) {
    return {{reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}};
  }
  static Info text(const std::string& text) { return {text + '\0'}; }
};

/// The simulator's state is gone by the time that a program's static objects are destroyed.
inline bool has_ended = false;

template <class Body>
cl_int driver_call(Body body) {
  if (has_ended) return CL_SUCCESS;
  const RuntimeLock lock(device.api_mutex);
  try {
    body();
    return CL_SUCCESS;
  } catch (const Refusal& refusal) {
    return refusal.code;
  }
}

/// Makes an OpenCL call of a function that throws a Refusal. If that returns an object or an Info,
/// the call has the usual further parameters.
template <auto Function>
struct Api;

template <class... Args, void (*Function)(Args...)>
struct Api<Function> {
  static cl_int call(Args... args) {
    return driver_call([&] { Function(args...); });
  }
};

template <class Result, class... Args, Result* (*Function)(Args...)>
struct Api<Function> {
  static Result* call(Args... args, cl_int* status) {
    Result* result = nullptr;
    const cl_int code = driver_call([&] { result = Function(args...); });
    if (status != nullptr) *status = code;
    return result;
  }
};

template <class... Args, Info (*Function)(Args...)>
struct Api<Function> {
  static cl_int call(Args... args, std::size_t room, void* value, std::size_t* size) {
    return driver_call([&] {
      const Info info = Function(args...);
      require(value == nullptr || room >= info.bytes.size(), CL_INVALID_VALUE);
      if (value != nullptr) info.bytes.copy(static_cast<char*>(value), room);
      if (size != nullptr) *size = info.bytes.size();
    });
  }
};

template <auto Function>
constexpr auto api = Api<Function>::call;

// Each file of the driver fills in its own calls.
void add_queue_calls(cl_icd_dispatch& table);
void add_memory_calls(cl_icd_dispatch& table);
void add_transfer_calls(cl_icd_dispatch& table);
void add_program_calls(cl_icd_dispatch& table);
void add_launch_calls(cl_icd_dispatch& table);

/// The arguments that every enqueue call has.
struct Command {
  cl_command_queue queue;
  cl_command_type type;
  cl_uint wait_count;
  const cl_event* wait_list;
  cl_event* event;
  cl_bool blocks = CL_FALSE;
};

/// The work is done only when the host waits for something, as late as a device may do it.
void enqueue(const Command& command, std::function<void(Stream&)> work);
void drop_pending_commands();

/// Calls `action` once all the commands that are enqueued by now are over.
void after_pending_commands(std::function<void()> action);

/// `size` is in bytes, rows and slices.
void copy_region(const Region& to, const Region& from, const Triple& size);

/// Puts a finding into OpenCL's words.
void translate(Finding& finding);

}  // namespace sim::opencl
