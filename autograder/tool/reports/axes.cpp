#include "reports/axes.hpp"

#include <cmath>

namespace gpulab::reports {
namespace {

double fraction(const Axis& axis, double value) {
  const auto position = [&](double of) { return axis.is_log ? std::log10(of) : of; };
  const double low = position(axis.range ? axis.range->first : axis.ticks.front().value);
  const double high = position(axis.range ? axis.range->second : axis.ticks.back().value);
  return high > low ? (position(value) - low) / (high - low) : 0.5;
}

}  // namespace

double Frame::x_of(double value) const { return left + fraction(x, value) * (right - left); }
double Frame::y_of(double value) const { return bottom - fraction(y, value) * (bottom - top); }

void Frame::draw(Svg& svg) const {
  for (const Tick& tick : y.ticks) {
    const double at = y_of(tick.value);
    svg.line({left, at}, {right, at}, "grid");
    svg.text({left - 8, at + 4}, tick.text, "muted end");
  }
  double labelled_up_to = 0;
  for (const Tick& tick : x.ticks) {
    const double at = x_of(tick.value);
    svg.line({at, top}, {at, bottom}, "grid");
    const double half_label = text_width(tick.text) / 2;
    if (tick.text.empty() || at - half_label < labelled_up_to) continue;
    svg.text({at, bottom + 18}, tick.text, "muted middle");
    labelled_up_to = at + half_label;
  }
  svg.text({margin, top - 13}, y.title, "");
  svg.text({(left + right) / 2, bottom + 38}, x.title, "middle");
}

}  // namespace gpulab::reports
