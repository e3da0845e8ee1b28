// The few SVG elements that the plots are made of. `css` names classes of the style sheet in
// svg.cpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpulab::reports {

/// Around the contents of a plot.
constexpr double margin = 20;

struct Point {
  double x, y;
};

class Svg {
 public:
  void rect(Point corner, double width, double height, std::string_view css);
  void line(Point from, Point to, std::string_view css);
  void polyline(const std::vector<Point>& points, std::string_view css);
  void circle(Point centre, double radius, std::string_view css);
  void text(Point at, std::string_view text, std::string_view css);

  /// The whole file. It paints its own background, light or dark as the reader prefers, so it is
  /// legible on any page. Screen readers read out `description`.
  std::string plot_file(double width, double height, std::string_view description) const;

 private:
  std::string body_;
};

/// A generous guess at the width of `text` in the plots' font.
double text_width(std::string_view text, double font_size = 13);

}  // namespace gpulab::reports
