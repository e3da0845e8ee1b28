// Preloaded, this makes every OpenCL device say that it has no double precision.
#include <dlfcn.h>

#include <cstring>
#include <gpulab/opencl_error.hpp>

extern "C" cl_int clGetDeviceInfo(cl_device_id device, cl_device_info property, std::size_t size,
                                  void* value, std::size_t* size_needed) {
  const auto real = reinterpret_cast<decltype(&clGetDeviceInfo)>(dlsym(RTLD_NEXT, __func__));
  const cl_int status = real(device, property, size, value, size_needed);
  if (property == CL_DEVICE_DOUBLE_FP_CONFIG && value != nullptr) std::memset(value, 0, size);
  return status;
}
