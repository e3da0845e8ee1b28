// What the viewer is asked to draw, and how far each precision can go.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>

#include "navigate.hpp"

constexpr int fewest_iterations = 32;
constexpr int most_iterations = 16'384;

constexpr Point home = {-0.7, 0};
constexpr double least_zoom = 0.125;
constexpr double farthest_centre = 16;

struct Scene {
  View view;
  int limit;
};

/// At zoom 1, the shorter side of a picture spans 2.5, and so takes in the whole set.
inline View view_at(Point centre, double zoom, int width, int height) {
  return {centre, 2.5 / (zoom * std::min(width, height)), width, height};
}

inline double zoom_of(const View& view) {
  return view_at(view.centre, 1, view.width, view.height).step / view.step;
}

/// The gap between neighbouring numbers near the centre, or near 1, where every orbit goes.
template <typename Real>
double gap_near(Point centre) {
  return std::numeric_limits<Real>::epsilon() *
         std::max({1.0, std::abs(centre.re), std::abs(centre.im)});
}

/// Pixels merge at one gap each, but the orbits' own roundings show well before that.
inline bool float_has_run_out(const View& view) {
  return view.step < 16 * gap_near<float>(view.centre);
}

inline double least_step(Point centre) { return 2 * gap_near<double>(centre); }

/// With just enough digits to be read back as the same number.
inline std::string exact_text(double number) {
  char digits[32];
  return {digits, std::to_chars(digits, digits + sizeof digits, number).ptr};
}
