// The OpenCL calls that the harness sees. The linker sends a call of clFinish to watched::clFinish,
// and real::clFinish is the loader's. CMake reads the list for the linker from this file.
#pragma once

#include <CL/cl.h>

#define INTERPOSE(call)                       \
  namespace real {                            \
  decltype(::call) call asm("__real_" #call); \
  }                                           \
  namespace watched {                         \
  decltype(::call) call asm("__wrap_" #call); \
  }

namespace harness::opencl {

// only_device.cpp
INTERPOSE(clGetPlatformIDs)
INTERPOSE(clGetDeviceIDs)

// objects.cpp
INTERPOSE(clCreateContext)
INTERPOSE(clCreateContextFromType)
INTERPOSE(clCreateCommandQueue)
INTERPOSE(clCreateCommandQueueWithProperties)
INTERPOSE(clCreateBuffer)
INTERPOSE(clCreateSubBuffer)
INTERPOSE(clRetainContext)
INTERPOSE(clReleaseContext)
INTERPOSE(clRetainCommandQueue)
INTERPOSE(clReleaseCommandQueue)
INTERPOSE(clRetainMemObject)
INTERPOSE(clReleaseMemObject)
INTERPOSE(clRetainProgram)
INTERPOSE(clReleaseProgram)
INTERPOSE(clRetainKernel)
INTERPOSE(clReleaseKernel)
INTERPOSE(clRetainEvent)
INTERPOSE(clReleaseEvent)

// programs.cpp
INTERPOSE(clCreateProgramWithSource)
INTERPOSE(clBuildProgram)
INTERPOSE(clCreateKernel)
INTERPOSE(clSetKernelArg)

// commands.cpp
INTERPOSE(clEnqueueNDRangeKernel)
INTERPOSE(clEnqueueWriteBuffer)
INTERPOSE(clEnqueueReadBuffer)
INTERPOSE(clEnqueueCopyBuffer)
INTERPOSE(clEnqueueFillBuffer)
INTERPOSE(clEnqueueMapBuffer)
INTERPOSE(clEnqueueUnmapMemObject)
INTERPOSE(clFinish)
INTERPOSE(clWaitForEvents)
INTERPOSE(clGetEventInfo)
INTERPOSE(clGetEventProfilingInfo)

}  // namespace harness::opencl
