// What can each OpenCL device of this computer do? Asked with OpenCL's own calls.
#include <cstdio>
#include <gpulab/opencl_error.hpp>
#include <vector>

using gpulab::opencl::check;

void show(cl_device_id device) {
  char name[256] = "";
  cl_uint units = 0;
  size_t group_size = 0;
  cl_ulong local_bytes = 0;
  check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, nullptr));
  check(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, nullptr));
  check(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof group_size, &group_size, {}));
  check(clGetDeviceInfo(device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes, {}));
  std::printf("%s: %u compute units, groups of up to %zu, %zu KiB of local memory\n", name, units,
              group_size, static_cast<size_t>(local_bytes / 1024));
}

int main() {
  cl_uint count = 0;
  check(clGetPlatformIDs(0, nullptr, &count));  // how many are there?
  std::vector<cl_platform_id> platforms(count);
  check(clGetPlatformIDs(count, platforms.data(), nullptr));  // now fetch them

  int shown = 0;
  for (cl_platform_id platform : platforms) {
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) continue;
    std::vector<cl_device_id> devices(count);
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr));
    for (cl_device_id device : devices) show(device);
    shown += static_cast<int>(count);
  }
  return shown > 0 ? 0 : 1;
}
