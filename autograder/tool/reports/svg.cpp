#include "reports/svg.hpp"

#include <fmt/core.h>

#include "reports/text.hpp"

namespace gpulab::reports {
namespace {

// No CSS variables: converters such as librsvg do not know them.
constexpr std::string_view plot_style = R"(
text { font-family: system-ui, "Segoe UI", Helvetica, Arial, sans-serif; font-size: 13px; fill: #1f2328; }
.paper { fill: #ffffff; stroke: #d0d7de; }
.title { font-size: 17px; font-weight: bold; }
.strong { font-weight: bold; }
.middle { text-anchor: middle; }
.end { text-anchor: end; }
.muted { fill: #59636e; }
.good { fill: #1a7f37; }
.bad { fill: #c62828; }
.track { fill: #eff2f5; }
.grid { stroke: #e1e6eb; }
.mark { stroke: #1f2328; stroke-width: 2; }
.guide { stroke: #59636e; stroke-dasharray: 3 3; }
.c0 { color: #7d8792; }
.c1 { color: #1673c4; }
.c2 { color: #c85a00; }
.c3 { color: #00876c; }
.c4 { color: #a54aa5; }
.c5 { color: #c2255c; }
.c6 { color: #8a6d00; }
.solid { fill: currentColor; }
.curve { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; }
.dashed { stroke-dasharray: 7 4; }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3; }
  .paper { fill: #14181e; stroke: #3d444d; }
  .muted { fill: #a0a9b4; }
  .good { fill: #56d364; }
  .bad { fill: #ff8a80; }
  .track { fill: #232a33; }
  .grid { stroke: #2b333d; }
  .mark { stroke: #e6edf3; }
  .guide { stroke: #a0a9b4; }
  .c0 { color: #8b95a1; }
  .c1 { color: #58a6ff; }
  .c2 { color: #ffa657; }
  .c3 { color: #3fd0ab; }
  .c4 { color: #dd9be0; }
  .c5 { color: #ff7b94; }
  .c6 { color: #e3d04f; }
}
)";

}  // namespace

void Svg::rect(Point corner, double width, double height, std::string_view css) {
  body_ += fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' class='{}'/>\n",
                       corner.x, corner.y, width, height, css);
}

void Svg::line(Point from, Point to, std::string_view css) {
  body_ += fmt::format("<line x1='{:.1f}' y1='{:.1f}' x2='{:.1f}' y2='{:.1f}' class='{}'/>\n",
                       from.x, from.y, to.x, to.y, css);
}

void Svg::polyline(const std::vector<Point>& points, std::string_view css) {
  body_ += "<polyline points='";
  for (const Point& point : points) body_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  body_ += fmt::format("' class='{}'/>\n", css);
}

void Svg::circle(Point centre, double radius, std::string_view css) {
  body_ += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{:.1f}' class='{}'/>\n", centre.x,
                       centre.y, radius, css);
}

void Svg::text(Point at, std::string_view text, std::string_view css) {
  if (text.empty()) return;
  body_ += fmt::format("<text x='{:.1f}' y='{:.1f}' class='{}'>{}</text>\n", at.x, at.y, css,
                       escape(text));
}

std::string Svg::plot_file(double width, double height, std::string_view description) const {
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0:.0f}' height='{1:.0f}' "
      "viewBox='-1 -1 {0:.0f} {1:.0f}' role='img' aria-label='{2}'>\n<style>{3}</style>\n"
      "<rect width='{4:.0f}' height='{5:.0f}' rx='6' class='paper'/>\n{6}</svg>\n",
      width + 2, height + 2, escape(description), plot_style, width, height, body_);
}

double text_width(std::string_view text, double font_size) {
  return 0.6 * font_size * static_cast<double>(display_width(text));
}

}  // namespace gpulab::reports
