// What the colours of task 4 should be. Each row of pixels is cut where it crosses the triangle.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "scenes/mosaic.hpp"
#include "scenes/rays.hpp"

/// Its rows count from the bottom.
struct Texel {
  int x;
  int y;
};

/// The pixels whose centres are in a triangle, and those so near an edge that rounding decides.
struct Cover {
  std::vector<Texel> inside;
  std::vector<Texel> borderline;
  Point middle;
};

/// `centre` is where in a pixel its centre is taken to be.
inline Cover cover_of(const FlatMesh& mesh, int triangle, double centre = 0.5) {
  Cover cover;
  std::array<Point, 3> corners;
  for (int i = 0; i < 3; ++i) {
    const auto [x, y] = mesh.points[mesh.indices[3 * triangle + i]];
    cover.middle = cover.middle + (1.0 / 3) * Point{x, y, 0};
    corners[i] = {x - centre, y - centre, 0};
  }
  std::sort(corners.begin(), corners.end(), [](Point a, Point b) { return a.y < b.y; });
  const auto& [low, between, high] = corners;
  const auto cut = [](Point from, Point to, double y) {
    const double share = to.y > from.y ? std::clamp((y - from.y) / (to.y - from.y), 0.0, 1.0) : 0;
    return from.x + share * (to.x - from.x);
  };
  const auto span_at = [&](double y) {
    const double short_side = y < between.y ? cut(low, between, y) : cut(between, high, y);
    return std::pair<double, double>(std::minmax(short_side, cut(low, high, y)));
  };
  // Enough for float arithmetic on the coordinates as they are, however the edges are written.
  const double doubt = 0.004 + 2e-7 * dot(cover.middle, cover.middle) / length(high - low);
  for (int y = static_cast<int>(std::ceil(low.y - doubt)); y <= high.y + doubt; ++y) {
    const auto [below_left, below_right] = span_at(y - doubt);
    const auto [above_left, above_right] = span_at(y + doubt);
    const bool is_between_ends = y > low.y + doubt && y < high.y - doubt;
    double left = std::min(below_left, above_left);
    double right = std::max(below_right, above_right);
    if (std::abs(y - between.y) <= doubt) {
      left = std::min(left, between.x);
      right = std::max(right, between.x);
    }
    for (int x = static_cast<int>(std::ceil(left - doubt)); x <= right + doubt; ++x) {
      const bool is_sure = is_between_ends && x > std::max(below_left, above_left) + doubt &&
                           x < std::min(below_right, above_right) - doubt;
      (is_sure ? cover.inside : cover.borderline).push_back({x, y});
    }
  }
  return cover;
}

inline Point texel_colour(const gpulab::Image& photo, Texel texel) {
  const gpulab::Pixel pixel = photo.at(std::clamp(texel.x, 0, photo.width - 1),
                                       std::clamp(photo.height - 1 - texel.y, 0, photo.height - 1));
  return {pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0};
}

/// Each answer that rounding can explain. The first leaves out all that is borderline.
inline std::vector<Point> right_colours(const gpulab::Image& photo, const Cover& cover) {
  Point sure;
  for (const Texel texel : cover.inside) sure = sure + texel_colour(photo, texel);
  std::vector<Point> colours;
  const std::size_t choices = std::min<std::size_t>(cover.borderline.size(), 16);
  for (unsigned chosen = 0; chosen < 1u << choices; ++chosen) {
    Point sum = sure;
    std::size_t count = cover.inside.size();
    for (std::size_t i = 0; i < choices; ++i) {
      if ((chosen >> i & 1) == 0) continue;
      sum = sum + texel_colour(photo, cover.borderline[i]);
      ++count;
    }
    if (count > 0) colours.push_back((1.0 / static_cast<double>(count)) * sum);
    for (int corner = 0; corner < 4 && count == 0; ++corner) {
      const auto near = [](double at, int way) {
        return static_cast<int>(at + way * 0.008 - 0.004);
      };
      colours.push_back(texel_colour(
          photo, {near(cover.middle.x, corner % 2), near(cover.middle.y, corner / 2)}));
    }
  }
  return colours;
}

/// It leaves room for sums kept in whole numbers from 0 to 255.
inline constexpr double mean_tolerance = 1.01 / 255;

inline bool is_among(const Mosaic::Rgba& actual, const std::vector<Point>& colours) {
  return std::any_of(colours.begin(), colours.end(), [&](Point colour) {
    return std::abs(actual[0] - colour.x) <= mean_tolerance &&
           std::abs(actual[1] - colour.y) <= mean_tolerance &&
           std::abs(actual[2] - colour.z) <= mean_tolerance;
  });
}
