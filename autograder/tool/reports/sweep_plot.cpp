#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reports/plots.hpp"
#include "reports/svg.hpp"
#include "reports/text.hpp"

namespace gpulab::reports {
namespace {

constexpr double frame_left = 76;
constexpr double frame_height = 320;
constexpr double legend_indent = 60;
constexpr int colours = 4;  // besides the baseline's grey

// A logarithmic axis, over the exponents of ten from `low` to `high`.
struct Axis {
  double low = INFINITY;
  double high = -INFINITY;

  void include(double value) {
    low = std::min(low, std::log10(value));
    high = std::max(high, std::log10(value));
  }
  // Leaves room for a ring around the outermost point, and for two labelled powers of ten.
  void pad() {
    if (high - low < 2) {
      low = std::floor(low);
      high = std::max(low + 1, std::ceil(high));
    }
    const double room = 0.04 * (high - low);
    low -= room;
    high += room;
  }
  double fraction(double value) const { return (std::log10(value) - low) / (high - low); }
  std::vector<double> powers_of_ten() const {
    std::vector<double> powers;
    for (int e = static_cast<int>(std::ceil(low)); e <= high; ++e) {
      powers.push_back(std::pow(10, e));
    }
    return powers;
  }
};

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

class SweepPanel {
 public:
  SweepPanel(Svg& svg, const Sweep& sweep, double top, double right)
      : svg_(svg), sweep_(sweep), top_(top), right_(right) {
    for (const Series& series : sweep.series) {
      for (const SweepPoint& point : series.points) {
        sizes_.include(static_cast<double>(point.size));
        times_.include(point.seconds);
      }
    }
    sizes_.pad();
    times_.pad();
  }

  // Returns the y below the panel.
  double draw() {
    draw_grid();
    double y = bottom() + 66;
    for (std::size_t i = 0; i < sweep_.series.size(); ++i, y += 22) {
      draw_series(i);
      svg_.polyline({{margin, y - 4}, {legend_indent - 10, y - 4}}, curve_of(i));
      svg_.text({legend_indent, y}, legend_text(sweep_, i), "");
    }
    return y;
  }

 private:
  double bottom() const { return top_ + frame_height; }
  double x_of(double size) const {
    return frame_left + sizes_.fraction(size) * (right_ - frame_left);
  }
  double y_of(double seconds) const { return bottom() - times_.fraction(seconds) * frame_height; }
  Point place(const SweepPoint& point) const {
    return {x_of(static_cast<double>(point.size)), y_of(point.seconds)};
  }

  void draw_grid() {
    for (const double seconds : times_.powers_of_ten()) {
      const double y = y_of(seconds);
      svg_.line({frame_left, y}, {right_, y}, "grid");
      svg_.text({frame_left - 8, y + 4}, duration(seconds), "muted end");
    }
    double labelled_up_to = 0;
    for (const double size : sizes_.powers_of_ten()) {
      const double x = x_of(size);
      svg_.line({x, top_}, {x, bottom()}, "grid");
      const double half_label = text_width(short_size(size)) / 2;
      if (x - half_label < labelled_up_to) continue;
      svg_.text({x, bottom() + 18}, short_size(size), "muted middle");
      labelled_up_to = x + half_label;
    }
    svg_.text({(frame_left + right_) / 2, bottom() + 38}, sweep_.size_label, "muted middle");
  }

  void draw_series(std::size_t index) {
    const Series& series = sweep_.series[index];
    std::vector<Point> points;
    for (const SweepPoint& point : series.points) points.push_back(place(point));
    svg_.polyline(points, curve_of(index));
    for (const Point& point : points) svg_.circle(point, 2.5, "solid " + colour_of(index));

    if (const SweepPoint* from = crossover(series, sweep_.series.front())) {
      const Point ring = place(*from);
      svg_.line({ring.x, ring.y + 8}, {ring.x, bottom()}, "guide");
      svg_.circle(ring, 8, "curve " + colour_of(index));
    }
  }

  Svg& svg_;
  const Sweep& sweep_;
  double top_, right_;
  Axis sizes_, times_;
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
