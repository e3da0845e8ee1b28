// OpenCL calls report failure by a code that is easy to drop. check() turns it into an exception.
#pragma once

// Version 1.2 is what every vendor supports.
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include <stdexcept>
#include <string>

#include "gpulab/source_line.hpp"

namespace gpulab::opencl {

/// "CL_INVALID_KERNEL_ARGS". OpenCL has no call for this.
inline const char* error_name(cl_int code) {
#define GPULAB_NAME(name) \
  if (code == (name)) return #name
  GPULAB_NAME(CL_SUCCESS);
  GPULAB_NAME(CL_DEVICE_NOT_FOUND);
  GPULAB_NAME(CL_DEVICE_NOT_AVAILABLE);
  GPULAB_NAME(CL_COMPILER_NOT_AVAILABLE);
  GPULAB_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
  GPULAB_NAME(CL_OUT_OF_RESOURCES);
  GPULAB_NAME(CL_OUT_OF_HOST_MEMORY);
  GPULAB_NAME(CL_PROFILING_INFO_NOT_AVAILABLE);
  GPULAB_NAME(CL_MEM_COPY_OVERLAP);
  GPULAB_NAME(CL_BUILD_PROGRAM_FAILURE);
  GPULAB_NAME(CL_MAP_FAILURE);
  GPULAB_NAME(CL_MISALIGNED_SUB_BUFFER_OFFSET);
  GPULAB_NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  GPULAB_NAME(CL_INVALID_VALUE);
  GPULAB_NAME(CL_INVALID_DEVICE_TYPE);
  GPULAB_NAME(CL_INVALID_PLATFORM);
  GPULAB_NAME(CL_INVALID_DEVICE);
  GPULAB_NAME(CL_INVALID_CONTEXT);
  GPULAB_NAME(CL_INVALID_QUEUE_PROPERTIES);
  GPULAB_NAME(CL_INVALID_COMMAND_QUEUE);
  GPULAB_NAME(CL_INVALID_HOST_PTR);
  GPULAB_NAME(CL_INVALID_MEM_OBJECT);
  GPULAB_NAME(CL_INVALID_BINARY);
  GPULAB_NAME(CL_INVALID_BUILD_OPTIONS);
  GPULAB_NAME(CL_INVALID_PROGRAM);
  GPULAB_NAME(CL_INVALID_PROGRAM_EXECUTABLE);
  GPULAB_NAME(CL_INVALID_KERNEL_NAME);
  GPULAB_NAME(CL_INVALID_KERNEL_DEFINITION);
  GPULAB_NAME(CL_INVALID_KERNEL);
  GPULAB_NAME(CL_INVALID_ARG_INDEX);
  GPULAB_NAME(CL_INVALID_ARG_VALUE);
  GPULAB_NAME(CL_INVALID_ARG_SIZE);
  GPULAB_NAME(CL_INVALID_KERNEL_ARGS);
  GPULAB_NAME(CL_INVALID_WORK_DIMENSION);
  GPULAB_NAME(CL_INVALID_WORK_GROUP_SIZE);
  GPULAB_NAME(CL_INVALID_WORK_ITEM_SIZE);
  GPULAB_NAME(CL_INVALID_GLOBAL_OFFSET);
  GPULAB_NAME(CL_INVALID_EVENT_WAIT_LIST);
  GPULAB_NAME(CL_INVALID_EVENT);
  GPULAB_NAME(CL_INVALID_OPERATION);
  GPULAB_NAME(CL_INVALID_BUFFER_SIZE);
  GPULAB_NAME(CL_INVALID_GLOBAL_WORK_SIZE);
  GPULAB_NAME(CL_INVALID_PROPERTY);
#undef GPULAB_NAME
  return "an error that is listed in CL/cl.h";
}

struct Error : std::runtime_error {
  Error(cl_int code, SourceLine where)
      : std::runtime_error(std::string(where.file) + ":" + std::to_string(where.line) + ": " +
                           error_name(code) + " (" + std::to_string(code) + ")"),
        code(code),
        where(where) {}

  cl_int code;
  SourceLine where;
};

/// Give this the status of every OpenCL call. It throws an Error that names your file and line.
inline void check(cl_int code, SourceLine where = SourceLine::here()) {
  if (code != CL_SUCCESS) throw Error(code, where);
}

}  // namespace gpulab::opencl
