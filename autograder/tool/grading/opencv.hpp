// For CUDA labs with `libraries = ["opencv"]`. Debian's packages of its single modules come with
// neither a CMake nor a pkg-config file.
#pragma once

#include "base/text.hpp"
#include "grading/lab.hpp"

namespace gpulab::tool {

struct LibraryFlags {
  Args compile = {};
  Args link = {};  ///< Whole paths, which both nvcc and gpulab-simcc take.
};

/// Installs OpenCV, and says how to use these modules of it. Empty unless the lab uses OpenCV.
LibraryFlags opencv_flags(const Lab& lab, const Args& modules);

}  // namespace gpulab::tool
