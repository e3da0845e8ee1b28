// A study's plots, each a whole SVG file.
#pragma once

#include <string>
#include <vector>

#include "bench/study/results.hpp"

namespace gpulab::study {

struct Figure {
  std::string file_name;
  std::string kernel;  ///< Empty for the roofline.
  std::string description;
  std::string svg;
};

/// For each kernel, speed against size without transfers and with them. Then the roofline, if any
/// platform has both ceilings.
std::vector<Figure> figures(const Results& results);

/// Of all that it might have, had everything been measured.
std::vector<std::string> figure_names(const Results& results);

}  // namespace gpulab::study
