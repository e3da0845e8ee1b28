// What the stand-ins for nvcc and for the host compiler share.
#pragma once

#include <fmt/core.h>

#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/spawn.hpp"
#include "support/wording.hpp"

namespace nvcc {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

inline constexpr const char* toolkit = GPULAB_SIM_TOOLKIT;
inline constexpr const char* simcc = GPULAB_SIMCC;
inline constexpr const char* real_compiler = GPULAB_SIM_CXX;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline bool succeeds(const Words& command) {
  const pid_t child = sim::spawn(command);
  if (child < 0)
    throw std::runtime_error(fmt::format("cannot start {}: {}", command[0], std::strerror(errno)));
  return sim::wait_for_success(child);
}

[[noreturn]] inline void refuse(const std::string& feature,
                                const char* advice = sim::unsupported_advice) {
  throw std::runtime_error(fmt::format(sim::unsupported_message, feature) + '\n' + advice);
}

/// The runtime knows the code and variables of one file only, the program itself.
[[noreturn]] inline void refuse_shared_library() {
  refuse("CUDA code in a shared library", "Make it a static library, or a part of the program.");
}

/// A toolkit's headers, real or ours, would come before the simulator's own.
inline bool has_toolkit_headers(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / "cuda_runtime_api.h", ignored) ||
         (folder.filename() == "cccl" && has_toolkit_headers(folder.parent_path()));
}

}  // namespace nvcc
