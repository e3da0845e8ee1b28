// What a benchmark has to know of the device that it times.
#pragma once

#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <functional>
#include <string>

namespace bench {

inline std::size_t half_of_host_memory() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) / 2 * sysconf(_SC_PAGESIZE);
}

struct Device {
  std::string name;
  bool is_cpu = false;  // a software renderer is one too
  std::function<std::size_t()> free_bytes = half_of_host_memory;
  std::function<void()> wait = [] {};         // until it has done all that it was given
  std::function<void()> flush_cache = [] {};  // so that no run profits from the one before

  // For a simulated device.
  std::function<double(const std::function<void()>&)> estimate = nullptr;  // a run's seconds
  std::function<bool()> has_true_results = [] { return true; };
  std::size_t max_size = SIZE_MAX;
};

inline Device host_processor() {
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; std::getline(processors, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) {
      return {.name = line.substr(colon + 2), .is_cpu = true};
    }
  }
  return {.name = "this machine's processor", .is_cpu = true};
}

}  // namespace bench
