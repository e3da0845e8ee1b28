#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reports/plots.hpp"
#include "reports/svg.hpp"
#include "reports/text.hpp"

namespace gpulab::reports {
namespace {

/// An axis with round numbers for ticks. A linear one takes in zero.
class Scale {
 public:
  Scale(const std::vector<double>& values, bool is_log) : is_log_(is_log) {
    if (is_log && !values.empty()) low_ = high_ = position(values.front());
    for (const double value : values) {
      low_ = std::min(low_, position(value));
      high_ = std::max(high_, position(value));
    }
    if (high_ - low_ < 1e-100) high_ = low_ + 1;

    const double least_step = (high_ - low_) / most_steps;
    const double power = std::pow(10, std::floor(std::log10(least_step)));
    for (const double factor : {10, 5, 2, 1}) {
      if (factor * power >= least_step) step_ = factor * power;
    }
    const auto is_whole = [](double value) { return value == std::round(value); };
    if (is_log || std::all_of(values.begin(), values.end(), is_whole)) step_ = std::max(step_, 1.0);
    low_ = step_ * std::floor(low_ / step_ + 1e-9);
    high_ = step_ * std::ceil(high_ / step_ - 1e-9);
  }

  double fraction(double value) const { return (position(value) - low_) / (high_ - low_); }

  std::vector<double> ticks() const {
    std::vector<double> values;
    for (int i = 0; i <= most_steps + 2 && i * step_ < high_ - low_ + step_ / 2; ++i) {
      const double tick = (std::round(low_ / step_) + i) * step_;
      values.push_back(is_log_ ? std::pow(10, tick) : tick);
    }
    return values;
  }

 private:
  static constexpr int most_steps = 8;

  double position(double value) const { return is_log_ ? std::log10(value) : value; }

  bool is_log_;
  double low_ = 0, high_ = 0, step_ = 1;
};

std::string tick_text(double value) {
  const bool is_long = std::abs(value) >= 1e4 && std::abs(value) < 1e7;
  return is_long ? with_commas(std::llround(value)) : fmt::format("{:g}", value);
}

std::vector<Curve> drawable_curves(const LinePlot& plot) {
  const auto fits = [](double value, bool is_log) {
    return std::abs(value) < 1e100 && (!is_log || value > 0);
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
        plot_(plot),
        curves_(drawable_curves(plot)),
        xs_(coordinates(curves_, &Point::x), plot.log_x),
        ys_(coordinates(curves_, &Point::y), plot.log_y),
        right_(right) {}

  static constexpr double legend_text = 60;

  /// Returns the y below the legend.
  double draw() {
    draw_grid();
    double y = bottom + 66;
    int colour = -1;
    for (std::size_t i = 0; i < curves_.size(); ++i, y += 22) {
      const Curve& curve = curves_[i];
      const bool is_guide = curve.drawn == Curve::Drawn::guide;
      const bool is_model = curve.drawn == Curve::Drawn::line && i > 0 &&
                            curves_[i - 1].drawn == Curve::Drawn::points;
      if (!is_guide && !is_model) ++colour;
      const std::string css = is_guide ? "dashed c0" : fmt::format("c{}", colour % 4 + 1);
      std::vector<Point> points;
      for (const Point& point : curve.points) points.push_back({x_of(point.x), y_of(point.y)});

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
  static constexpr double left = 92, top = 96, bottom = 416;

  double x_of(double x) const { return left + xs_.fraction(x) * (right_ - left); }
  double y_of(double y) const { return bottom - ys_.fraction(y) * (bottom - top); }

  void draw_grid() {
    for (const double tick : ys_.ticks()) {
      svg_.line({left, y_of(tick)}, {right_, y_of(tick)}, "grid");
      svg_.text({left - 10, y_of(tick) + 4}, tick_text(tick), "muted end");
    }
    for (const double tick : xs_.ticks()) {
      svg_.line({x_of(tick), top}, {x_of(tick), bottom}, "grid");
      svg_.text({x_of(tick), bottom + 20}, tick_text(tick), "muted middle");
    }
    svg_.text({left, top - 12}, plot_.y_label, "");
    svg_.text({(left + right_) / 2, bottom + 40}, plot_.x_label, "middle");
  }

  Svg& svg_;
  const LinePlot& plot_;
  std::vector<Curve> curves_;
  Scale xs_, ys_;
  double right_;
};

}  // namespace

std::string line_plot(const LabBench& bench, const LinePlot& plot) {
  double width = std::max({680.0, text_width(plot.title, 19), text_width(bench.device_text())});
  for (const Curve& curve : plot.curves) {
    width = std::max(width, LineChart::legend_text + text_width(curve.name));
  }
  width += 2 * margin;

  Svg svg;
  svg.text({margin, 32}, plot.title, "title");
  svg.text({margin, 52}, bench.device_text(), "muted");
  const double height = LineChart(svg, plot, width - 2 * margin).draw();
  return svg.plot_file(width, height,
                       fmt::format("{}: {} against {}", plot.title, plot.y_label, plot.x_label));
}

}  // namespace gpulab::reports
