// Cameras and placements as the tests think of them: in angles and rays, and in double precision.
#pragma once

#include <cmath>
#include <complex>

#include "rendering.hpp"

using Point = Vector<double>;

inline Point precise(Vec3 a) { return {a.x, a.y, a.z}; }
inline Vec3 rounded(Point a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

/// A direction from its compass bearing, which is 0 along z, and its angle above the horizon.
inline Point heading(double bearing, double rise) {
  const std::complex<double> level = std::polar(1.0, bearing) * std::cos(rise);
  return {level.imag(), std::sin(rise), level.real()};
}

inline Point placed(const Placement& placement, Point p) {
  const auto level = std::complex(p.z, p.x) * std::polar(1.0, 1.0 * placement.turn);
  return precise(placement.position) + placement.scale * Point{level.imag(), p.y, level.real()};
}

/// The picture hangs one unit in front of the eye.
struct Rays {
  Point eye;
  Point forward;  // to the picture's middle
  Point right;    // from there to its edges
  Point up;

  explicit Rays(const Camera& camera) : eye(precise(camera.eye)) {
    const Point sight = precise(camera.target) - eye;
    const double bearing = std::atan2(sight.x, sight.z);
    const double rise = std::asin(sight.y / length(sight));
    const double half_height = std::tan(camera.field_of_view / 2.0);
    forward = heading(bearing, rise);
    right = half_height * camera.aspect * heading(bearing - M_PI / 2, 0);
    up = half_height * heading(bearing, rise + M_PI / 2);
  }

  /// Both shares run from 0 to 1, from the picture's top left corner.
  Point through(double across, double down) const {
    return (forward - right + up) + 2 * across * right - 2 * down * up;
  }
};

/// The matrix of four functions, which are linear but for a constant, found by trying them out.
template <typename Functions>
Mat4 matrix_of(const Functions& functions) {
  const std::array<Point, 4> probes = {Point{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
  Mat4 matrix;
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      const double constant = column < 3 ? functions(Point{})[row] : 0;
      matrix.at(row, column) = static_cast<float>(functions(probes[column])[row] - constant);
    }
  }
  return matrix;
}

/// For task 3, whose scenes are never near enough or far enough to be cut.
inline Shot shot_of(const Camera& camera, const Placement& placement, Vec3 lamp) {
  const Rays rays(camera);
  const auto in_world = [&](Point p) {
    const Point there = placed(placement, p);
    return std::array{there.x, there.y, there.z, 1.0};
  };
  const auto in_clip_space = [&](Point p) {
    const auto share = [&](Point axis) { return dot(p - rays.eye, axis) / dot(axis, axis); };
    return std::array{share(rays.right), share(rays.up), share(rays.forward) - 1,
                      share(rays.forward)};
  };
  return {matrix_of(in_world), matrix_of(in_clip_space), camera.eye, lamp};
}
