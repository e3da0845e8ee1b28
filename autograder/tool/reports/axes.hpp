// The axes and the grid of a plot.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "reports/svg.hpp"

namespace gpulab::reports {

struct Tick {
  double value;
  std::string text;
};

struct Axis {
  std::string title;
  std::vector<Tick> ticks = {};  ///< In rising order.
  bool is_log = true;
  /// The values at its ends. By default, those of its first and last ticks.
  std::optional<std::pair<double, double>> range = {};
};

/// The rectangle of a picture in which a plot's values are drawn.
struct Frame {
  Axis x, y;
  double left, top, right, bottom;

  double x_of(double value) const;
  double y_of(double value) const;
  Point place(Point values) const { return {x_of(values.x), y_of(values.y)}; }

  /// The grid, with the ticks' texts where there is room, and the axes' titles.
  void draw(Svg& svg) const;
};

}  // namespace gpulab::reports
