// Programs and kernels: the text is lined up with the task's file, and the log reaches the student.
#include <cstring>
#include <fstream>
#include <map>
#include <sstream>

#include "current_case.hpp"
#include "gpulab/opencl_device.hpp"
#include "kernel_text.hpp"
#include "watch.hpp"

namespace harness::opencl {
namespace {

constexpr std::size_t most_log_lines = 24;
constexpr std::size_t most_log_columns = 200;

/// The buffers that each kernel has for arguments. OpenCL does not keep them alive.
std::map<cl_kernel, std::map<cl_uint, cl_mem>> buffer_arguments;

std::string task_text() {
  std::ostringstream text;
  text << std::ifstream(task_file()).rdbuf();
  return text.str();
}

std::string build_log(cl_program program) {
  cl_device_id device = gpulab::opencl::all_devices().front().id;
  using gpulab::opencl::info_text;
  const std::string log = info_text(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
  return obey_directives(log, info_text(clGetProgramInfo, program, CL_PROGRAM_SOURCE));
}

[[noreturn]] void fail_to_build(const std::string& log) {
  Failure failure{"build-error", "the kernel does not build"};
  const std::vector<Diagnostic> errors = read_log(log, "error", task_file());
  if (!errors.empty()) failure.message += ": " + errors.front().message.substr(0, most_log_columns);
  failure.file = task_file();
  failure.line = errors.empty() ? 0 : errors.front().line;
  if (failure.line == 0) {
    for (const Place& place : CallSite::here().places("")) failure.line = place.line;
  }
  failure.details.push_back("The build log of " + state().device_name + ":");
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line) && failure.details.size() <= most_log_lines;) {
    if (!line.empty()) failure.details.push_back(line.substr(0, most_log_columns));
  }
  state().reports_leaks = false;
  fail(failure);
}

void report_warnings(const std::string& log) {
  for (const Diagnostic& warning : read_log(log, "warning", task_file())) {
    if (warning.line == 0) continue;
    report_finding({"build-warning", warning.message, "", {{task_file(), warning.line}}, false});
  }
}

bool share_a_context(cl_kernel kernel, cl_mem buffer) {
  cl_context of_kernel = nullptr;
  cl_context of_buffer = nullptr;
  clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof(cl_context), &of_kernel, {});
  clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof(cl_context), &of_buffer, {});
  return of_kernel == of_buffer || of_kernel == nullptr || of_buffer == nullptr;
}

}  // namespace

cl_program watched::clCreateProgramWithSource(cl_context context, cl_uint count,
                                              const char** strings, const size_t* lengths,
                                              cl_int* result) {
  require_alive(context);
  cl_int status = count == 0 || strings == nullptr ? CL_INVALID_VALUE : CL_SUCCESS;
  std::string source;
  for (cl_uint i = 0; i < count && status == CL_SUCCESS; ++i) {
    if (strings[i] == nullptr) {
      status = CL_INVALID_VALUE;
    } else {
      const bool has_length = lengths != nullptr && lengths[i] > 0;
      source.append(strings[i], strnlen(strings[i], has_length ? lengths[i] : SIZE_MAX));
    }
  }
  cl_program program = nullptr;
  if (status == CL_SUCCESS) {
    source = line_up(source, task_text(), task_file());
    if (state().injection && state().injection->calls_to_go < 0) {
      // The mark comes last in a log of 30 KB, as a kernel with many errors can have.
      source += "\n#error " + std::string(15'000, '.') + spoiled_build_mark + "\n";
    }
    const char* text = source.c_str();
    program = real::clCreateProgramWithSource(context, 1, &text, nullptr, &status);
  }
  return created("clCreateProgramWithSource", "Program", program, status, result);
}

cl_int watched::clBuildProgram(cl_program program, cl_uint device_count,
                               const cl_device_id* devices, const char* options,
                               void(CL_CALLBACK* callback)(cl_program, void*), void* data) {
  require_alive(program);
  count("programs_built");
  const cl_int status = real::clBuildProgram(program, device_count, devices, options, {}, {});
  if (state().injection && state().injection->calls_to_go < 0) {
    state().injection->site = CallSite::here();
  } else if (state().in_task && !state().injection) {
    if (status == CL_BUILD_PROGRAM_FAILURE) fail_to_build(build_log(program));
    // One compiler's warnings are enough, and this pass comes first.
    if (status == CL_SUCCESS && state().simulator != nullptr) report_warnings(build_log(program));
  }
  if (callback != nullptr) callback(program, data);
  return settle("clBuildProgram", status);
}

cl_kernel watched::clCreateKernel(cl_program program, const char* name, cl_int* result) {
  require_alive(program);
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = real::clCreateKernel(program, name, &status);
  std::string advice;
  if (status == CL_INVALID_KERNEL_NAME) {
    advice = std::string("The program has no function `") + name + "` that is marked __kernel.";
  }
  return created("clCreateKernel", "Kernel", kernel, status, result, advice);
}

cl_int watched::clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  require_alive(kernel);
  cl_mem buffer = nullptr;
  if (size == sizeof(cl_mem) && value != nullptr) std::memcpy(&buffer, value, size);
  buffer_arguments[kernel][index] = buffer;
  const std::string call = "clSetKernelArg, for argument " + std::to_string(index) + ",";

  // Drivers let this pass, and the kernel then reads some other memory.
  if (is_object(buffer) && !share_a_context(kernel, buffer)) {
    return settle(call.c_str(), CL_INVALID_CONTEXT,
                  "The buffer and the kernel are of different contexts. Is one of them `static`, "
                  "and left from an earlier queue? A library also makes a context of its own "
                  "wherever it is not given your queue or your context.");
  }
  const cl_int status = real::clSetKernelArg(kernel, index, size, value);
  return settle(
      call.c_str(), status,
      status != CL_INVALID_MEM_OBJECT
          ? ""
          : "This parameter is a buffer or an image, so pass the address of a cl_mem: not "
            "the cl_mem itself, and not a host array.");
}

void require_arguments_alive(cl_kernel kernel) {
  for (const auto& [index, buffer] : buffer_arguments[kernel]) require_alive(buffer);
}

}  // namespace harness::opencl
