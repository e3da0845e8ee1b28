#include "gpulab/harness/only_device.hpp"

#include "interposed.hpp"

namespace harness::opencl {
namespace {

cl_platform_id shown_platform = nullptr;
cl_device_id shown_device = nullptr;
cl_device_type shown_type = 0;

template <typename Id>
cl_int list_one(Id id, cl_uint room, Id* ids, cl_uint* count) {
  if (ids == nullptr ? count == nullptr : room == 0) return CL_INVALID_VALUE;
  if (ids != nullptr) *ids = id;
  if (count != nullptr) *count = 1;
  return CL_SUCCESS;
}

}  // namespace

void show_only(const gpulab::opencl::Device& device) {
  shown_platform = device.platform;
  shown_device = device.id;
  shown_type = device.type;
}

cl_int watched::clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  if (shown_device == nullptr) return real::clGetPlatformIDs(room, platforms, count);
  return list_one(shown_platform, room, platforms, count);
}

cl_int watched::clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                               cl_device_id* devices, cl_uint* count) {
  if (shown_device == nullptr) return real::clGetDeviceIDs(platform, type, room, devices, count);
  if (platform != shown_platform) return CL_INVALID_PLATFORM;
  if ((type & (shown_type | CL_DEVICE_TYPE_DEFAULT)) != 0) {
    return list_one(shown_device, room, devices, count);
  }
  if (count != nullptr) *count = 0;
  return CL_DEVICE_NOT_FOUND;
}

}  // namespace harness::opencl
