// For tasks that look for a device by themselves. Benchmarks may use this as well as tests.
#pragma once

#include "gpulab/opencl_device.hpp"

namespace harness::opencl {

/// From now on, clGetPlatformIDs and clGetDeviceIDs find this device and no other.
void show_only(const gpulab::opencl::Device& device);

}  // namespace harness::opencl
