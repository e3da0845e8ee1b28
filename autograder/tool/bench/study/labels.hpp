// The words that the page, the plots and the terminal share.
#pragma once

#include <string>
#include <vector>

#include "bench/study/results.hpp"

namespace gpulab::study {

std::string side_text(int side);  ///< 8,192²

/// "CPU", "CPU device", "software renderer", "GPU", "estimate" and so on.
std::string kind_text(const std::string& kind);

/// The platform's title, with a warning if it is not what that suggests: "GLSL (software)".
std::string label(const Results& results, const Platform& platform);

/// The kernels of one platform that lack times for the same reason.
struct Gap {
  const Sweep* sweep;
  std::vector<std::string> kernels;  ///< Their titles. None if it is all of the platform.

  /// "absent", or "3×3 median: not started".
  std::string heading() const;
};

std::vector<Gap> gaps(const Results& results, const Platform& platform);

}  // namespace gpulab::study
