#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reports/axes.hpp"
#include "reports/plots.hpp"
#include "reports/svg.hpp"
#include "reports/text.hpp"

namespace gpulab::reports {
namespace {

constexpr double frame_left = 76;
constexpr double frame_height = 320;
constexpr double legend_indent = 60;
constexpr int colours = 4;  // besides the baseline's grey

// It leaves room for a ring around the outermost point, and for two labelled powers of ten.
Axis padded_axis(const std::string& title, const std::vector<double>& values,
                 std::string (*label)(double)) {
  if (values.empty()) return {title};
  const auto [least, most] = std::ranges::minmax_element(values);
  double low = std::log10(*least);
  double high = std::log10(*most);
  if (high - low < 2) {
    low = std::floor(low);
    high = std::max(low + 1, std::ceil(high));
  }
  const double room = 0.04 * (high - low);
  Axis axis{.title = title,
            .range = std::pair(std::pow(10, low - room), std::pow(10, high + room))};
  for (int e = static_cast<int>(std::ceil(low - room)); e <= high + room; ++e) {
    axis.ticks.push_back({std::pow(10, e), label(std::pow(10, e))});
  }
  return axis;
}

std::string short_size(double size) {
  if (size >= 1e9) return figure(size / 1e9) + " billion";
  if (size >= 1e6) return figure(size / 1e6) + " million";
  return figure(size);
}

std::string legend_text(const Sweep& sweep, std::size_t index) {
  const Series& series = sweep.series[index];
  return series.name + (index == 0 ? " (the baseline)" : " " + crossover_text(sweep, series));
}

std::string colour_of(std::size_t index) {
  return fmt::format("c{}", index == 0 ? 0 : (index - 1) % colours + 1);
}

// Dashes set the baseline apart, and the series that reuse a colour.
std::string curve_of(std::size_t index) {
  return (index == 0 || index > colours ? "curve dashed " : "curve ") + colour_of(index);
}

Frame sweep_frame(const Sweep& sweep, double top, double right) {
  std::vector<double> sizes;
  std::vector<double> times;
  for (const Series& series : sweep.series) {
    for (const SweepPoint& point : series.points) {
      sizes.push_back(static_cast<double>(point.size));
      times.push_back(point.seconds);
    }
  }
  return {padded_axis(sweep.size_label, sizes, short_size),
          padded_axis("", times, duration),
          frame_left,
          top,
          right,
          top + frame_height};
}

class SweepPanel {
 public:
  SweepPanel(Svg& svg, const Sweep& sweep, double top, double right)
      : svg_(svg), sweep_(sweep), frame_(sweep_frame(sweep, top, right)) {}

  // Returns the y below the panel.
  double draw() {
    frame_.draw(svg_);
    double y = frame_.bottom + 66;
    for (std::size_t i = 0; i < sweep_.series.size(); ++i, y += 22) {
      draw_series(i);
      svg_.polyline({{margin, y - 4}, {legend_indent - 10, y - 4}}, curve_of(i));
      svg_.text({legend_indent, y}, legend_text(sweep_, i), "");
    }
    return y;
  }

 private:
  Point place(const SweepPoint& point) const {
    return frame_.place({static_cast<double>(point.size), point.seconds});
  }

  void draw_series(std::size_t index) {
    const Series& series = sweep_.series[index];
    std::vector<Point> points;
    for (const SweepPoint& point : series.points) points.push_back(place(point));
    svg_.polyline(points, curve_of(index));
    for (const Point& point : points) svg_.circle(point, 2.5, "solid " + colour_of(index));

    if (const SweepPoint* from = crossover(series, sweep_.series.front())) {
      const Point ring = place(*from);
      svg_.line({ring.x, ring.y + 8}, {ring.x, frame_.bottom}, "guide");
      svg_.circle(ring, 8, "curve " + colour_of(index));
    }
  }

  Svg& svg_;
  const Sweep& sweep_;
  Frame frame_;
};

}  // namespace

std::string sweep_plot(const LabBench& bench) {
  double width = 720;
  for (const Sweep& sweep : bench.sweeps) {
    width = std::max(width, text_width(sweep.name + ": time against size", 19) + 2 * margin);
    for (std::size_t i = 0; i < sweep.series.size(); ++i) {
      width = std::max(width, legend_indent + text_width(legend_text(sweep, i)) + margin);
    }
  }

  Svg svg;
  double y = 0;
  for (const Sweep& sweep : bench.sweeps) {
    svg.text({margin, y + 32}, sweep.name + ": time against size", "title");
    svg.text({margin, y + 52}, bench.device_text(), "muted");
    svg.text({margin, y + 70},
             "Lower is faster. A ring marks where a line drops below the baseline for good.",
             "muted");
    y = SweepPanel(svg, sweep, y + 86, width - 2 * margin).draw();
  }
  return svg.plot_file(width, y, "Time against size for " + bench.lab + ", on logarithmic axes");
}

}  // namespace gpulab::reports
