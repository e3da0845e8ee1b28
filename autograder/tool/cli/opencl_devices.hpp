// The OpenCL devices, for `doctor` and --opencl-device. The runtime's own small program lists them,
// so that the tool needs no OpenCL.
#pragma once

#include <string>
#include <vector>

namespace gpulab::cli {

inline constexpr const char* opencl_device_help =
    "Use this OpenCL device: its number in `doctor`'s list, or part of its name";

/// A line for each, with its number. Throws an Error if there is none, and installs nothing.
std::vector<std::string> list_opencl_devices();

/// Makes the programs that the tool starts use this device. Throws an Error that lists the choices
/// if there is no such device. An empty wish changes nothing.
void pick_opencl_device(const std::string& wish);

}  // namespace gpulab::cli
