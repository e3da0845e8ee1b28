// Which device the passes on real devices run on.
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "gpulab/opencl_device.hpp"

namespace harness::opencl {

/// The device that the user picked serves the pass of its kind. The pass on a GPU is left out if
/// they picked something else, and the other one falls back on PoCL. Throws if there is none.
inline gpulab::opencl::Device device_for(const std::string& pass) {
  using gpulab::opencl::Device;
  const std::vector<Device> devices = gpulab::opencl::all_devices();
  const char* wish = std::getenv(gpulab::opencl::device_variable);
  const bool is_picked = wish != nullptr && *wish != '\0';
  Device chosen = gpulab::opencl::choose_device(devices, is_picked ? wish : "");
  if (pass == "gpu" && !chosen.is_gpu()) {
    throw std::runtime_error(is_picked ? "the chosen device, " + chosen.name + ", is not one"
                                       : "no OpenCL driver offers one");
  }
  if (pass != "cpu" || (is_picked && !chosen.is_gpu())) return chosen;
  for (const Device& device : devices) {
    if (device.platform_name == "Portable Computing Language" && !device.is_gpu()) return device;
  }
  throw std::runtime_error(
      "OpenCL's loader does not find PoCL. Install pocl-opencl-icd; and if OCL_ICD_VENDORS is set, "
      "copy /etc/OpenCL/vendors/pocl.icd to that folder.");
}

}  // namespace harness::opencl
