// Works from the top left corner, and flies by logarithms.
#include "navigate.hpp"

#include <cmath>

Point point_at(const View& view, double x, double y) {
  const double left = view.centre.re - 0.5 * view.step * view.width;
  const double top = view.centre.im + 0.5 * view.step * view.height;
  return {left + x * view.step, top - y * view.step};
}

View pan(const View& view, double dx, double dy) {
  const Point centre{view.centre.re - dx * view.step, view.centre.im + dy * view.step};
  return {centre, view.step, view.width, view.height};
}

View zoom(const View& view, double x, double y, double factor) {
  View after = view;
  after.step *= 1 / factor;
  const Point was = point_at(view, x, y);
  const Point is = point_at(after, x, y);
  after.centre.re += was.re - is.re;
  after.centre.im += was.im - is.im;
  return after;
}

View fly(const View& from, const View& to, double t) {
  const double rate = std::log(to.step) - std::log(from.step);
  const double share = std::abs(rate) < 1e-9 ? t : std::expm1(rate * t) / std::expm1(rate);
  return {{(1 - share) * from.centre.re + share * to.centre.re,
           (1 - share) * from.centre.im + share * to.centre.im},
          from.step * std::exp(rate * t),
          from.width,
          from.height};
}
