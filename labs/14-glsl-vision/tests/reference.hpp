// The contracts in plain C++, and how far from them a right shader can land.
#pragma once

#include <array>

#include "../passes.hpp"
#include "plane.hpp"

namespace reference {

// A linear filter may round its weights to 1/256 along each axis, and a filtered byte to a byte.
constexpr double grey_tolerance = 4 / 255.0;
constexpr double gradient_tolerance = 0.005;
constexpr double one_colour_tolerance = 0.001;  // where a filter has nothing to round

// As a share of the most votes. A driver's sine may be off by 2^-11, which moves a point that is
// 60 pixels away by 0.03 pixels, and a vote by 1.5%. Half a pixel changes it by 25%.
constexpr double vote_tolerance = 0.04;
constexpr double even_vote_tolerance = 0.01;  // where moving a point changes nothing

// As a share of the highest root of the larger eigenvalue, since the smaller one is what a
// subtraction leaves of that. A filter's rounding can take 0.8% off, and dividing by 24 adds 2%.
constexpr double corner_tolerance = 0.0125;

/// `shift` makes the mistake of reading that many texels too far right and up.
inline Plane grey(const gpulab::Image& photo, int width, int height, double shift = 0) {
  const Plane full = plane_of(photo.width, photo.height, [&](int x, int y) {
    const gpulab::Pixel pixel = photo.at(x, photo.height - 1 - y);
    return (0.2126 * pixel.r + 0.7152 * pixel.g + 0.0722 * pixel.b) / 255;
  });
  return plane_of(width, height, [&](int x, int y) {
    return full.between((x + 0.5) * photo.width / width + shift,
                        (y + 0.5) * photo.height / height + shift, 0, Plane::repeats_edge);
  });
}

/// The weights of the rows at y - 1, y and y + 1.
inline Plane weigh(const Plane& plane, const std::array<double, 9>& weights, double divisor) {
  return plane_of(plane.width, plane.height, [&](int x, int y) {
    double sum = 0;
    for (int i = 0; i < 9; ++i) sum += weights[i] * plane.nearest(x + i % 3 - 1, y + i / 3 - 1);
    return sum / divisor;
  });
}

inline Plane gradient(Plane grey, int rounds) {
  for (int round = 0; round < rounds; ++round) grey = weigh(grey, {1, 2, 1, 2, 4, 2, 1, 2, 1}, 16);
  const Plane along_x = weigh(grey, {-1, 0, 1, -2, 0, 2, -1, 0, 1}, 8);
  const Plane along_y = weigh(grey, {-1, -2, -1, 0, 0, 0, 1, 2, 1}, 8);
  Plane both(grey.width, grey.height, 2);
  for (std::size_t i = 0; i < grey.values.size(); ++i) {
    both.values[2 * i] = along_x.values[i];
    both.values[2 * i + 1] = along_y.values[i];
  }
  return both;
}

/// A `sign` of 1 makes the mistake of taking the larger eigenvalue.
inline Plane corners(const Plane& gradient, int sign = -1) {
  return plane_of(gradient.width, gradient.height, [&](int x, int y) {
    double xx = 0, xy = 0, yy = 0;
    for (int i = 0; i < 25; ++i) {
      const double gx = gradient.nearest(x + i % 5 - 2, y + i / 5 - 2, 0);
      const double gy = gradient.nearest(x + i % 5 - 2, y + i / 5 - 2, 1);
      xx += gx * gx / 25;
      xy += gx * gy / 25;
      yy += gy * gy / 25;
    }
    return std::sqrt(std::max((xx + yy) / 2 + sign * std::hypot((xx - yy) / 2, xy), 0.0));
  });
}

/// How points are read. A filter fades out over half a pixel beyond the picture, so a shader that
/// stops at the edge gathers a little less, and is right too.
struct Reading {
  double shift = 0;
  bool stops_at_edge = false;
};

inline double vote(const Plane& gradient, double x, double y, double nx, double ny, Reading how) {
  x += how.shift;
  y += how.shift;
  const double margin = how.stops_at_edge ? 0.5 : -0.5;
  if (x < margin || y < margin || x > gradient.width - margin || y > gradient.height - margin) {
    return 0;
  }
  const double gx = gradient.between(x, y, 0, Plane::is_zero);
  const double gy = gradient.between(x, y, 1, Plane::is_zero);
  return std::max(std::abs(gx * nx + gy * ny) - 3 * std::abs(gy * nx - gx * ny), 0.0);
}

inline Plane lines(const Plane& gradient, LineTable table, Reading how = {}) {
  const int reach = static_cast<int>(std::hypot(gradient.width, gradient.height) / 2) + 1;
  return plane_of(table.angles, table.distances, [&](int column, int row) {
    const double nx = std::cos(table.angle(column));
    const double ny = std::sin(table.angle(column));
    const double x = gradient.width / 2.0 + table.distance(row) * nx;
    const double y = gradient.height / 2.0 + table.distance(row) * ny;
    double sum = 0;
    for (int i = -reach; i <= reach; ++i)
      sum += vote(gradient, x - i * ny, y + i * nx, nx, ny, how);
    return sum;
  });
}

inline Plane circles(const Plane& gradient, double radius, Reading how = {}) {
  std::vector<std::array<double, 2>> normals(64);
  for (int i = 0; i < 64; ++i) {
    normals[i] = {std::cos(i * std::numbers::pi / 32), std::sin(i * std::numbers::pi / 32)};
  }
  return plane_of(gradient.width, gradient.height, [&](int x, int y) {
    double sum = 0;
    for (const auto& [nx, ny] : normals) {
      sum += vote(gradient, x + 0.5 + radius * nx, y + 0.5 + radius * ny, nx, ny, how);
    }
    return sum / 64;
  });
}

inline bool is_peak(const Plane& scores, int x, int y) {
  if (scores.at(x, y) <= 0) return false;
  for (int i = 0; i < 9; ++i) {
    if (scores.nearest(x + i % 3 - 1, y + i / 3 - 1) > scores.at(x, y)) return false;
  }
  return true;
}

/// The score of each block's highest peak, or 0.
inline Plane best_of_blocks(const Plane& scores, int block) {
  Plane best((scores.width + block - 1) / block, (scores.height + block - 1) / block);
  for (int y = 0; y < scores.height; ++y) {
    for (int x = 0; x < scores.width; ++x) {
      float& so_far = best.at(x / block, y / block);
      if (scores.at(x, y) > so_far && is_peak(scores, x, y)) so_far = scores.at(x, y);
    }
  }
  return best;
}

}  // namespace reference
