// The OpenCL devices of this computer, and which of them to use.
#pragma once

#include <cctype>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "gpulab/opencl_error.hpp"

namespace gpulab::opencl {

/// Calls one of the clGet...Info functions for a text: first for its length, then for the text.
template <typename Query, typename... Subject>
std::string info_text(Query query, Subject... subject) {
  std::size_t length = 0;
  check(query(subject..., 0, nullptr, &length));
  std::string text(length + 1, '\0');
  check(query(subject..., text.size(), text.data(), nullptr));
  text.resize(text.find('\0'));
  return text;
}

struct Device {
  cl_platform_id platform = nullptr;
  cl_device_id id = nullptr;
  std::string platform_name = {};
  std::string name = {};
  cl_device_type type = 0;

  /// For example `device.info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS)`.
  template <typename T>
  T info(cl_device_info property, SourceLine where = SourceLine::here()) const {
    T value{};
    check(clGetDeviceInfo(id, property, sizeof value, &value, nullptr), where);
    return value;
  }

  bool is_gpu() const { return (type & CL_DEVICE_TYPE_GPU) != 0; }
  bool has_doubles() const { return info<cl_device_fp_config>(CL_DEVICE_DOUBLE_FP_CONFIG) != 0; }
};

/// It may have none: a driver can be installed without its hardware.
inline std::vector<Device> devices_of(cl_platform_id platform) {
  std::vector<Device> devices;
  cl_uint count = 0;
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) count = 0;
  std::vector<cl_device_id> ids(count);
  if (count > 0) check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr));
  for (cl_device_id id : ids) {
    Device device{platform, id, info_text(clGetPlatformInfo, platform, CL_PLATFORM_NAME),
                  info_text(clGetDeviceInfo, id, CL_DEVICE_NAME)};
    device.type = device.info<cl_device_type>(CL_DEVICE_TYPE);
    devices.push_back(device);
  }
  return devices;
}

/// Those of every platform, in the order in which `gpulab doctor` numbers them from 0.
inline std::vector<Device> all_devices() {
  std::vector<Device> devices;
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return devices;
  std::vector<cl_platform_id> platforms(count);
  check(clGetPlatformIDs(count, platforms.data(), nullptr));
  for (cl_platform_id platform : platforms) {
    for (const Device& device : devices_of(platform)) devices.push_back(device);
  }
  return devices;
}

/// "NVIDIA H100 (GPU; NVIDIA CUDA)"
inline std::string describe(const Device& device) {
  const char* kind = (device.type & CL_DEVICE_TYPE_CPU) != 0 ? "CPU" : "accelerator";
  return device.name + " (" + (device.is_gpu() ? "GPU" : kind) + "; " + device.platform_name + ")";
}

/// The variable that `--opencl-device` sets.
inline constexpr const char* device_variable = "GPULAB_OPENCL_DEVICE";

/// `wish` is a device's number, or else part of what describe() says of it, in either case. With
/// no wish it is the first GPU, or failing that the first device.
inline Device choose_device(const std::vector<Device>& devices, const std::string& wish) {
  if (devices.empty()) {
    throw std::runtime_error(
        "there is no OpenCL device. The package pocl-opencl-icd makes one of the processor.");
  }
  const auto lower = [](std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
  };
  // One or two digits are a number. More are likely a model, such as 4090.
  const bool is_number = wish.size() <= 2 && wish.find_first_not_of("0123456789") == wish.npos;
  std::string choices;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const std::string description = describe(devices[i]);
    const bool fits = wish.empty() ? devices[i].is_gpu()
                      : is_number  ? std::stoul(wish) == i
                                   : lower(description).find(lower(wish)) != wish.npos;
    if (fits) return devices[i];
    choices += "\n  " + std::to_string(i) + "  " + description;
  }
  if (wish.empty()) return devices.front();
  throw std::runtime_error("no OpenCL device matches `" + wish +
                           "`. Give one of these numbers, or part of a name:" + choices);
}

/// The device that the user asked for, if they did.
inline Device choose_device() {
  const char* wish = std::getenv(device_variable);
  return choose_device(all_devices(), wish == nullptr ? "" : wish);
}

}  // namespace gpulab::opencl
