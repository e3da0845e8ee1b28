// Host code that runs on the device, and device code that runs on the host.
#include <fmt/core.h>

#include <string_view>

#include "execution/lanes.hpp"
#include "hooks/host_access.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr const char* arch_advice =
    "nvcc compiles a file twice, and does not define __CUDA_ARCH__ for the host. Use it only in an "
    "#if inside a device function. The host can ask cudaGetDeviceProperties.";

[[noreturn]] void stop_device_code(Finding finding) {
  if (current == nullptr) stop_program(std::move(finding));
  finding.places.push_back({device.launch.site, "the launch"});
  const bool is_refused = finding.kind == Kind::InvalidLaunch;
  fail_thread(std::move(finding), is_refused ? cudaErrorInvalidValue : cudaErrorIllegalAddress);
}

/// `name` is in backquotes, and the launch's may have template arguments.
bool is_launched(std::string_view name) {
  if (current == nullptr) return false;
  const std::string_view launched = device.launch.call.name;
  return name == fmt::format("`{}`", launched.substr(0, launched.find('<')));
}

}  // namespace
}  // namespace sim

namespace gpulab_sim::abi {

using namespace sim;

void enter_host_function(const char* name, bool computes) noexcept {
  if (current != nullptr ? current->converting_arguments && !is_launched(name)
                         : !(computes ? in_device_algorithm() : in_device_functor())) {
    return;
  }
  Finding finding{Kind::InvalidLaunch,
                  fmt::format("{} runs on the device, but is a host function", name),
                  "nvcc refuses this, or leaves the call out. Write __global__ before a kernel, "
                  "and __device__ before a function that device code calls. In a lambda, "
                  "__device__ goes after the [=].",
                  {{site_here(), "it is defined here"}}};
  if (!is_launched(name))
    finding.places.push_back({site_of_caller(), describe_actor() + " calls it"});
  stop_device_code(std::move(finding));
}

void use_host_library(const char* name) noexcept {
  if (current == nullptr && !in_device_functor()) return;
  stop_device_code({Kind::InvalidLaunch,
                    fmt::format("device code uses `{}`, which works only on the host", name),
                    "nvcc refuses this, or leaves out a part of it. Device code has printf, "
                    "assert, the maths functions and plain arrays. Do the rest on the host, or "
                    "write a __device__ function for it.",
                    {{site_here(), "it is used here"}}});
}

void call_through_host_address() noexcept {
  if (current == nullptr && !in_device_algorithm()) return;
  stop_device_code({Kind::HostPointer,
                    "device code calls a function through a pointer that the host took",
                    "A function has another address on the device. Pass a lambda or a function "
                    "object. Or put the address in a __device__ variable, and read that with "
                    "cudaMemcpyFromSymbol.",
                    {{site_here(), describe_actor() + " calls it"}}});
}

bool may_run_device_code() noexcept { return current != nullptr || library_name() != nullptr; }

void refuse_device_function(const char* name) noexcept {
  stop_program({Kind::InvalidLaunch,
                fmt::format("{} runs on the host, but is a __device__ function", name),
                "This fails with nvcc. Write __host__ __device__ before a function that both sides "
                "call. A Thrust algorithm on raw pointers runs on the host unless it is given "
                "thrust::device.",
                {{site_here(), "it is defined here"}, {site_of_caller(), "the host calls it"}}});
}

void set_converting_arguments(bool converting) noexcept {
  current->converting_arguments = converting;
}

void warn_of_arch(const char* name) noexcept {
  const RuntimeLock lock(device.api_mutex);
  const SiteId site = site_at(SIM_CALLER);
  if (!first_time(Kind::ArchOnHost, site)) return;
  const bool is_named = *name != '\0';
  report({Kind::ArchOnHost,
          is_named ? fmt::format("host code uses `{}`, which depends on __CUDA_ARCH__", name)
                   : "host code depends on __CUDA_ARCH__",
          arch_advice,
          {{site, "with nvcc, the host may see something else here"}},
          Severity::Warning,
          is_named ? std::hash<std::string_view>{}(name) : 0});
}

bool refuse_arch_as_value() noexcept {
  report({Kind::ArchOnHost,
          "__CUDA_ARCH__ is used as a value, which nvcc refuses",
          arch_advice,
          {{site_at(SIM_CALLER), "it is used here"}}});
  return true;
}

}  // namespace gpulab_sim::abi
