#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reports/axes.hpp"
#include "reports/plots.hpp"
#include "reports/svg.hpp"
#include "reports/text.hpp"

namespace gpulab::reports {
namespace {

std::string tick_text(double value) {
  const bool is_long = std::abs(value) >= 1e4 && std::abs(value) < 1e7;
  return is_long ? with_commas(std::llround(value)) : fmt::format("{:g}", value);
}

/// An axis with round numbers for ticks. A linear one takes in zero.
Axis round_axis(const std::string& title, const std::vector<double>& values, bool is_log) {
  constexpr int most_steps = 8;
  const auto position = [&](double value) { return is_log ? std::log10(value) : value; };
  double low = is_log && !values.empty() ? position(values.front()) : 0;
  double high = low;
  for (const double value : values) {
    low = std::min(low, position(value));
    high = std::max(high, position(value));
  }
  if (high - low < 1e-100) high = low + 1;

  const double least_step = (high - low) / most_steps;
  const double power = std::pow(10, std::floor(std::log10(least_step)));
  double step = 1;
  for (const double factor : {10, 5, 2, 1}) {
    if (factor * power >= least_step) step = factor * power;
  }
  const auto is_whole = [](double value) { return value == std::round(value); };
  if (is_log || std::ranges::all_of(values, is_whole)) step = std::max(step, 1.0);

  Axis axis{.title = title, .is_log = is_log};
  const int last = static_cast<int>(std::ceil(high / step - 1e-9));
  for (int i = static_cast<int>(std::floor(low / step + 1e-9)); i <= last; ++i) {
    const double value = is_log ? std::pow(10, i * step) : i * step;
    axis.ticks.push_back({value, tick_text(value)});
  }
  return axis;
}

std::vector<Curve> drawable_curves(const LinePlot& plot) {
  const auto fits = [](double value, bool is_log) {
    return std::abs(value) < 1e100 && (!is_log || value > 1e-100);
  };
  std::vector<Curve> curves = plot.curves;
  for (Curve& curve : curves) {
    std::erase_if(curve.points, [&](const Point& point) {
      return !fits(point.x, plot.log_x) || !fits(point.y, plot.log_y);
    });
  }
  return curves;
}

std::vector<double> coordinates(const std::vector<Curve>& curves, double Point::*coordinate) {
  std::vector<double> values;
  for (const Curve& curve : curves) {
    for (const Point& point : curve.points) values.push_back(point.*coordinate);
  }
  return values;
}

class LineChart {
 public:
  LineChart(Svg& svg, const LinePlot& plot, double right)
      : svg_(svg),
        curves_(drawable_curves(plot)),
        frame_{.x = round_axis(plot.x_label, coordinates(curves_, &Point::x), plot.log_x),
               .y = round_axis(plot.y_label, coordinates(curves_, &Point::y), plot.log_y),
               .left = 92,
               .top = 96,
               .right = right,
               .bottom = 416} {}

  static constexpr double legend_text = 60;

  /// Returns the y below the legend.
  double draw() {
    frame_.draw(svg_);
    double y = frame_.bottom + 66;
    int colour = -1;
    for (std::size_t i = 0; i < curves_.size(); ++i, y += 22) {
      const Curve& curve = curves_[i];
      const bool is_guide = curve.drawn == Curve::Drawn::guide;
      const bool is_model = curve.drawn == Curve::Drawn::line && i > 0 &&
                            curves_[i - 1].drawn == Curve::Drawn::points;
      if (!is_guide && !is_model) ++colour;
      const std::string css = is_guide ? "dashed c0" : fmt::format("c{}", colour % 4 + 1);
      std::vector<Point> points;
      for (const Point& point : curve.points) points.push_back(frame_.place(point));

      if (curve.drawn == Curve::Drawn::points) {
        points.push_back({(margin + legend_text - 10) / 2, y - 4});
        for (const Point& point : points) svg_.circle(point, 4.5, "solid " + css);
      } else {
        svg_.polyline(points, "curve " + css);
        svg_.polyline({{margin, y - 4}, {legend_text - 10, y - 4}}, "curve " + css);
      }
      svg_.text({legend_text, y}, curve.name, "");
    }
    return y;
  }

 private:
  Svg& svg_;
  std::vector<Curve> curves_;
  Frame frame_;
};

}  // namespace

std::string line_plot(const std::string& subtitle, const LinePlot& plot) {
  double width = std::max({680.0, text_width(plot.title, 19), text_width(subtitle)});
  for (const Curve& curve : plot.curves) {
    width = std::max(width, LineChart::legend_text + text_width(curve.name));
  }
  width += 2 * margin;

  Svg svg;
  svg.text({margin, 32}, plot.title, "title");
  svg.text({margin, 52}, subtitle, "muted");
  const double height = LineChart(svg, plot, width - 2 * margin).draw();
  return svg.plot_file(width, height,
                       fmt::format("{}: {} against {}", plot.title, plot.y_label, plot.x_label));
}

}  // namespace gpulab::reports
