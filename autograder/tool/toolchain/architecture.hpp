// What a task may need of a card. Code for sm_80 runs on compute capability 8.0 and later, and code
// for sm_90a on 9.0 alone. The empty architecture runs on any card.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "toolchain/toolchain.hpp"

namespace gpulab::tool {

inline std::vector<std::string> architecture_names() {
  return {"sm_80", "sm_86", "sm_89", "sm_90", "sm_90a"};
}

inline bool is_for_one_generation(const std::string& architecture) {
  return architecture.ends_with('a');
}

/// Empty if the GPU can run it.
inline std::string why_gpu_cannot_run(const Gpu& gpu, const std::string& architecture) {
  if (architecture.empty()) return "";
  const int needed = std::stoi(architecture.substr(3));
  const bool exact = is_for_one_generation(architecture);
  if (exact ? gpu.capability == needed : gpu.capability >= needed) return "";
  return fmt::format("it needs compute capability {:.1f}{}, and the {} has {:.1f}", needed / 10.0,
                     exact ? " exactly" : " or more", gpu.name, gpu.capability / 10.0);
}

}  // namespace gpulab::tool
