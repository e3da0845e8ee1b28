// Preloaded, this makes every OpenCL device say that it has no double precision.
#include <dlfcn.h>

#include <cstring>
#include <gpulab/opencl_error.hpp>

extern "C" cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, std::size_t size,
                                  void* value, std::size_t* size_ret) {
  const auto real = reinterpret_cast<decltype(&clGetDeviceInfo)>(dlsym(RTLD_NEXT, __func__));
  const cl_int status = real(device, name, size, value, size_ret);
  if (name == CL_DEVICE_DOUBLE_FP_CONFIG && value != nullptr) std::memset(value, 0, size);
  return status;
}
