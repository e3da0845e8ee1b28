// A small plot on logarithmic axes, which is still legible at the width of a phone.
#pragma once

#include <string>
#include <vector>

#include "reports/axes.hpp"

namespace gpulab::study {

struct Trace {
  std::string name;
  int style = 0;  ///< Its colour and its marker.
  bool dashed = false;
  std::vector<reports::Point> line = {};
  std::vector<reports::Point> marks = {};
};

struct Chart {
  std::string title;
  std::string subtitle;
  reports::Axis x, y;
  std::vector<Trace> traces = {};
  std::vector<reports::Tick> guides = {};  ///< Upright lines, named at the foot.
  double width = 440;
};

/// The powers of ten that take in these values, of which there must be some, all above zero.
std::vector<reports::Tick> decades(const std::vector<double>& values);

std::string chart_svg(const Chart& chart);

}  // namespace gpulab::study
