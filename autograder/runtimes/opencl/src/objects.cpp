// Who holds each OpenCL object. None is ever really released, so that using a released one is a
// finding and not a crash, and no later object can have its address.
#include <algorithm>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "gpulab/harness/opencl.hpp"
#include "watch.hpp"

namespace harness::opencl {
namespace {

std::map<const void*, Object>& objects() {
  static auto* all = new std::map<const void*, Object>;
  return *all;
}

std::string noun(const Object& object) {
  if (object.kind == "MemObject") return "buffer";
  if (object.kind == "CommandQueue") return "queue";
  return static_cast<char>(object.kind[0] - 'A' + 'a') + object.kind.substr(1);
}

std::string a_noun(const Object& object) {
  return (object.kind == "Event" ? "an " : "a ") + noun(object);
}

void report_dead(const Object& object, const char* what) {
  if (state().fault || state().injection) return;
  std::vector<Place> places = CallSite::here().places(what);
  for (const Place& place : object.released.places("it was released")) places.push_back(place);
  report_fault({"use-after-free", a_noun(object) + " is used after its release",
                "Release each object once, after the last call that needs it.", places});
}

bool retain(const void* handle) {
  const auto found = objects().find(handle);
  if (found != objects().end()) ++found->second.references;
  return found != objects().end();
}

cl_int release(const void* handle, cl_int invalid) {
  if (handle == nullptr) return state().injection ? CL_SUCCESS : invalid;
  const auto found = objects().find(handle);
  if (found == objects().end()) return CL_SUCCESS;  // from a call that is not interposed
  Object& object = found->second;
  if (object.references == 0) {
    report_dead(object, "it is released again");
  } else if (object.references == 1 && !object.lent_as.empty()) {
    report_fault({"use-after-free", "`" + object.lent_as + "` is released, but is the caller's",
                  "Release only what you create or retain.", CallSite::here().places("")});
  } else if (--object.references == 0) {
    object.released = CallSite::here();
  }
  return CL_SUCCESS;
}

// This runs after the destructors of static objects, which may well be what releases things.
[[gnu::destructor]] void report_leaks_at_exit() {
  const std::vector<Object> leaks = take_leaks();
  if (!state().reports_leaks || leaks.empty()) return;
  report_finding({"leak",
                  leaks.size() == 1 ? a_noun(leaks.front()) + " is never released"
                                    : std::to_string(leaks.size()) + " objects are never released",
                  "Whatever a call creates, events included, needs its clRelease call.",
                  places_of(leaks), false});
}

}  // namespace

void note_created(const void* handle, const char* kind) {
  if (handle == nullptr) return;
  const std::size_t number = objects().size();
  objects().insert({handle, {kind, number, CallSite::here(), state().in_task}});
}

void require_alive(const void* handle) {
  const auto found = objects().find(handle);
  if (found != objects().end() && found->second.references == 0 && state().in_task) {
    report_dead(found->second, "it is used");
  }
}

bool is_object(const void* handle) { return objects().contains(handle); }

void lend(cl_mem buffer, const std::string& name) {
  Object& object = objects().at(buffer);
  object.lent_as = name;
  object.may_leak = false;
}

void ignore_leaks() { state().reports_leaks = false; }

std::vector<Object> take_leaks() {
  std::vector<Object> leaks;
  for (auto& [handle, object] : objects()) {
    if (std::exchange(object.may_leak, false) && object.references > 0) leaks.push_back(object);
  }
  std::ranges::sort(leaks, {}, &Object::number);
  return leaks;
}

std::vector<Place> places_of(const std::vector<Object>& leaks) {
  constexpr std::size_t most_places = 6;
  std::vector<CallSite> seen;
  std::vector<Place> places;
  for (const Object& object : leaks) {
    if (seen.size() == most_places || std::ranges::count(seen, object.made) > 0) continue;
    seen.push_back(object.made);
    const std::string note = "this " + noun(object) + " needs clRelease" + object.kind;
    for (const Place& place : object.made.places(note)) places.push_back(place);
  }
  return places;
}

void finish_all_queues() {
  for (const auto& [handle, object] : objects()) {
    if (object.kind != "CommandQueue") continue;
    const cl_int status = real::clFinish(static_cast<cl_command_queue>(const_cast<void*>(handle)));
    if (status != CL_SUCCESS) settle("a command of the task's", status);
  }
}

using ContextCallback = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

cl_context watched::clCreateContext(const cl_context_properties* properties, cl_uint count,
                                    const cl_device_id* devices, ContextCallback callback,
                                    void* data, cl_int* result) {
  cl_int status = CL_SUCCESS;
  cl_context context = real::clCreateContext(properties, count, devices, callback, data, &status);
  return created("clCreateContext", "Context", context, status, result);
}

cl_context watched::clCreateContextFromType(const cl_context_properties*, cl_device_type type,
                                            ContextCallback callback, void* data, cl_int* result) {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  watched::clGetPlatformIDs(1, &platform, nullptr);
  const cl_int status = watched::clGetDeviceIDs(platform, type, 1, &device, nullptr);
  if (status == CL_SUCCESS) {
    return watched::clCreateContext(nullptr, 1, &device, callback, data, result);
  }
  if (result != nullptr) *result = status;  // no fault: the task may try another type
  return nullptr;
}

cl_command_queue watched::clCreateCommandQueue(cl_context context, cl_device_id device,
                                               cl_command_queue_properties properties,
                                               cl_int* result) {
  require_alive(context);
  cl_int status = CL_SUCCESS;
  cl_command_queue queue = real::clCreateCommandQueue(context, device, properties, &status);
  return created("clCreateCommandQueue", "CommandQueue", queue, status, result);
}

cl_command_queue watched::clCreateCommandQueueWithProperties(cl_context context,
                                                             cl_device_id device,
                                                             const cl_queue_properties* properties,
                                                             cl_int* result) {
  require_alive(context);
  cl_int status = CL_SUCCESS;
  cl_command_queue queue =
      real::clCreateCommandQueueWithProperties(context, device, properties, &status);
  return created("clCreateCommandQueueWithProperties", "CommandQueue", queue, status, result);
}

cl_mem watched::clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                               cl_int* result) {
  require_alive(context);
  count("allocations");
  if (host != nullptr) count("host_to_device_bytes", size);
  cl_int status = CL_SUCCESS;
  cl_mem buffer = real::clCreateBuffer(context, flags, size, host, &status);
  return created("clCreateBuffer", "MemObject", buffer, status, result);
}

cl_mem watched::clCreateSubBuffer(cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type,
                                  const void* region, cl_int* result) {
  require_alive(whole);
  cl_int status = CL_SUCCESS;
  cl_mem part = real::clCreateSubBuffer(whole, flags, type, region, &status);
  return created("clCreateSubBuffer", "MemObject", part, status, result);
}

#define COUNT_REFERENCES(Kind, Handle, invalid)                        \
  cl_int watched::clRetain##Kind(Handle handle) {                      \
    return retain(handle) ? CL_SUCCESS : real::clRetain##Kind(handle); \
  }                                                                    \
  cl_int watched::clRelease##Kind(Handle handle) { return release(handle, invalid); }

COUNT_REFERENCES(Context, cl_context, CL_INVALID_CONTEXT)
COUNT_REFERENCES(CommandQueue, cl_command_queue, CL_INVALID_COMMAND_QUEUE)
COUNT_REFERENCES(MemObject, cl_mem, CL_INVALID_MEM_OBJECT)
COUNT_REFERENCES(Program, cl_program, CL_INVALID_PROGRAM)
COUNT_REFERENCES(Kernel, cl_kernel, CL_INVALID_KERNEL)
COUNT_REFERENCES(Event, cl_event, CL_INVALID_EVENT)

}  // namespace harness::opencl
