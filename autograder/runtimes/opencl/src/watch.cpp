#include "watch.hpp"

#include "gpulab/opencl_error.hpp"

namespace harness::opencl {
namespace {

const char* usual_cause(cl_int status) {
  switch (status) {
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
      return "The global size counts work-items, not groups, and must be a multiple of the local "
             "size, which the device limits: some allow no more than 256.";
    case CL_INVALID_GLOBAL_WORK_SIZE:
    case CL_INVALID_BUFFER_SIZE:
      return "OpenCL has no empty buffers, copies or launches, so deal with a size of 0 first.";
    case CL_INVALID_KERNEL_ARGS:
      return "Each of the kernel's parameters needs an argument before the launch.";
    case CL_INVALID_ARG_INDEX:
      return "There are more arguments than the kernel has parameters. They count from 0.";
    case CL_INVALID_ARG_SIZE:
    case CL_INVALID_ARG_VALUE:
      return "An argument must have exactly its parameter's type: a cl_mem for a __global pointer, "
             "an int and not a size_t for an int, a float and not a double for a float, and only a "
             "size for a __local pointer.";
    case CL_INVALID_KERNEL_NAME:
      return "The program has no function of that name that is marked __kernel.";
    case CL_INVALID_PROGRAM_EXECUTABLE:
      return "clBuildProgram must come first.";
    case CL_INVALID_HOST_PTR:
      return "A host pointer goes with CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR, and only then.";
    case CL_INVALID_MEM_OBJECT:
      return "That is not a buffer. An empty array is a null one.";
    case CL_INVALID_CONTEXT:
      return "Objects that are used together must come from one context. Is one `static`?";
    case CL_INVALID_EVENT:
      return "An event exists only once an enqueue call has been given its address.";
    case CL_OUT_OF_RESOURCES:
      return "The kernel may ask for more local memory or registers than the device has.";
    case CL_INVALID_VALUE:
      return "Look at each argument. Sizes and offsets are in bytes, not 0, and within the buffer.";
    default:
      return "The call's manual page says when it gives this code.";
  }
}

/// Once a call has been spoiled, all that follow seem to succeed. So if the task throws, it is
/// because of that call.
cl_int inject_fault(FaultInjection& injection, const char* call, cl_int status) {
  if (injection.calls_to_go < 0) return status;
  if (!injection.spoiled_call.empty()) return CL_SUCCESS;
  if (injection.calls_to_go-- > 0) return status;
  injection.spoiled_call = call;
  injection.site = CallSite::here();
  return CL_OUT_OF_HOST_MEMORY;
}

}  // namespace

Watch& state() {
  static auto* instance = new Watch;
  return *instance;
}

bool note_fault(const std::string& kind, const std::string& message) {
  if (state().fault || state().injection) return false;
  state().fault = Failure{kind, message};
  state().reports_leaks = false;
  return true;
}

void report_fault(const Finding& finding) {
  if (note_fault(finding.kind, finding.message)) report_finding(finding);
}

cl_int settle(const char* call, cl_int status, const std::string& advice) {
  if (!state().in_task) return status;
  if (state().injection) return inject_fault(*state().injection, call, status);
  if (status != CL_SUCCESS && !state().fault) {
    report_fault({"opencl-error",
                  std::string(call) + " fails with " + gpulab::opencl::error_name(status),
                  advice.empty() ? usual_cause(status) : advice, CallSite::here().places("")});
  }
  return status;
}

void count(const char* counter, std::size_t amount) {
  if (state().in_task) state().counters[counter] += amount;
}

}  // namespace harness::opencl
