// What the interposed calls share: whose calls they are, and what becomes of one that fails.
#pragma once

#include <gpulab_sim/opencl.hpp>
#include <optional>
#include <string>
#include <vector>

#include "array_state.hpp"
#include "call_site.hpp"
#include "gpulab/harness/events.hpp"
#include "interposed.hpp"
#include "record.hpp"

namespace harness::opencl {

/// A run of the task in which the harness makes one call fail on purpose.
struct FaultInjection {
  int calls_to_go = 0;  // negative: it is the build that fails, and in earnest
  std::string spoiled_call = {};
  CallSite site = {};
};

struct Watch {
  gpulab_sim::OpenCLDriver* simulator = nullptr;  // null in the other passes
  std::string device_name;

  bool in_task = false;          // and not in the test or the harness
  bool reports_leaks = true;     // a task that failed had no chance to release anything
  std::optional<Failure> fault;  // the first of this case; any later one may be its symptom
  std::optional<FaultInjection> injection;

  Counters counters;  // the host's part of what budgets see
};

/// It is never destroyed, since a task's static objects make calls as the program ends.
Watch& state();

/// Returns whether it is the first fault of the case, and so is to be reported.
bool note_fault(const std::string& kind, const std::string& message);
void report_fault(const Finding& finding);

/// Takes the status of a call, and gives the one that the task is to see. A call of the task's
/// that fails is a fault, whether or not the task goes on to check it.
cl_int settle(const char* call, cl_int status, const std::string& advice = "");

void count(const char* counter, std::size_t amount = 1);

// arrays.cpp

/// For an array on the device that is not empty.
cl_mem buffer_of(const Array::State& array);

// objects.cpp

struct Object {
  std::string kind;
  std::size_t number;  // in the order of their making
  CallSite made;
  bool may_leak;
  int references = 1;
  CallSite released = {};
  std::string lent_as = {};
};

/// Notes a new object. `kind` is the end of its release call's name: "Kernel".
void note_created(const void* handle, const char* kind);

/// Reports it if the object has been released.
void require_alive(const void* handle);
bool is_object(const void* handle);

/// The test's own buffer, which the task must not release.
void lend(cl_mem buffer, const std::string& name);

/// What the task has made and not released, oldest first. No object is given twice.
std::vector<Object> take_leaks();

/// The lines that made the first few, each with the call that would release it.
std::vector<Place> places_of(const std::vector<Object>& leaks);

void finish_all_queues();

/// Ends a clCreate call.
template <typename Handle>
Handle created(const char* call, const char* kind, Handle handle, cl_int status, cl_int* result,
               const std::string& advice = "") {
  status = settle(call, status, advice);
  if (result != nullptr) *result = status;
  if (status != CL_SUCCESS) return nullptr;
  note_created(handle, kind);
  return handle;
}

// programs.cpp

/// What the build log says when the test makes the build fail.
inline constexpr const char* spoiled_build_mark = "the test has spoiled this kernel on purpose";

void require_arguments_alive(cl_kernel kernel);

// commands.cpp

void forget_commands();
void require_downloads_awaited();

}  // namespace harness::opencl
