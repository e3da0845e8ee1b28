#include "bench/study/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "reports/text.hpp"

namespace gpulab::study {
using reports::Point;
using reports::Svg;
using reports::Tick;
namespace {

std::string colour_of(const Trace& trace) { return fmt::format("c{}", trace.style % 7); }

/// Each style has a shape too, for readers who cannot tell the colours apart.
void draw_marker(Svg& svg, Point at, const Trace& trace, double size) {
  static const std::vector<std::vector<Point>> shapes = {
      {},
      {{-.9, -.9}, {.9, -.9}, {.9, .9}, {-.9, .9}},
      {{0, -1.3}, {1.2, .9}, {-1.2, .9}},
      {{0, 1.3}, {1.2, -.9}, {-1.2, -.9}},
      {{0, -1.3}, {1.3, 0}, {0, 1.3}, {-1.3, 0}}};
  std::vector<Point> corners = shapes[trace.style % shapes.size()];
  if (corners.empty()) return svg.circle(at, size, "solid " + colour_of(trace));
  for (Point& corner : corners) corner = {at.x + size * corner.x, at.y + size * corner.y};
  svg.polyline(corners, "solid " + colour_of(trace));
}

void draw_line(Svg& svg, const std::vector<Point>& points, const Trace& trace) {
  svg.polyline(points, (trace.dashed ? "curve dashed " : "curve ") + colour_of(trace));
}

/// Returns the y below it.
double draw_legend(Svg& svg, const Chart& chart, double y) {
  double x = reports::margin;
  for (const Trace& trace : chart.traces) {
    const double width = 54 + reports::text_width(trace.name, 11.5);
    if (x + width > chart.width + 8 && x > reports::margin) {
      x = reports::margin;
      y += 21;
    }
    draw_line(svg, {{x, y - 4}, {x + 24, y - 4}}, trace);
    draw_marker(svg, {x + 12, y - 4}, trace, 3.5);
    svg.text({x + 29, y}, trace.name, "");
    x += width;
  }
  return y + 16;
}

}  // namespace

std::vector<Tick> decades(const std::vector<double>& values) {
  const auto [least, most] = std::ranges::minmax_element(values);
  const int low = static_cast<int>(std::floor(std::log10(*least)));
  const int high = std::max(low + 1, static_cast<int>(std::ceil(std::log10(*most))));
  std::vector<Tick> ticks;
  for (int power = low; power <= high; ++power) {
    const double value = std::pow(10, power);
    ticks.push_back(
        {value, power < 0 ? fmt::format("{:.{}f}", value, -power) : reports::figure(value)});
  }
  return ticks;
}

std::string chart_svg(const Chart& chart) {
  constexpr double top = 84;
  const double bottom = top + 0.52 * chart.width;
  const reports::Frame frame{chart.x, chart.y, 72, top, chart.width - 28, bottom};

  Svg svg;
  svg.text({reports::margin, 30}, chart.title, "title");
  svg.text({reports::margin, 49}, chart.subtitle, "muted");
  frame.draw(svg);
  for (const Tick& guide : chart.guides) {
    svg.line({frame.x_of(guide.value), top}, {frame.x_of(guide.value), bottom}, "guide");
    svg.text({frame.x_of(guide.value) + 5, bottom - 6}, guide.text, "muted");
  }
  for (const Trace& trace : chart.traces) {
    std::vector<Point> line;
    for (const Point& point : trace.line) line.push_back(frame.place(point));
    draw_line(svg, line, trace);
    for (const Point& point : trace.marks) {
      draw_marker(svg, frame.place(point), trace, chart.guides.empty() ? 3.2 : 4.5);
    }
  }
  const double height = draw_legend(svg, chart, bottom + 62);
  return svg.plot_file(chart.width, height, chart.title + ". " + chart.subtitle);
}

}  // namespace gpulab::study
