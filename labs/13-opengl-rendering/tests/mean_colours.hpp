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

/// It leaves room for sums kept in whole numbers from 0 to 255.
inline constexpr double mean_tolerance = 1.01 / 255;

inline constexpr std::array colour_channels = {&Point::x, &Point::y, &Point::z};

/// In each channel, the least and the most that rounding can explain.
struct RightColour {
  Point low = {1, 1, 1};
  Point high = {0, 0, 0};

  Point middle() const { return 0.5 * (low + high); }

  void allow(double Point::*channel, double value) {
    low.*channel = std::min(low.*channel, value);
    high.*channel = std::max(high.*channel, value);
  }

  bool allows(const Mosaic::Rgba& actual) const {
    for (int i = 0; i < 3; ++i) {
      const auto channel = colour_channels[i];
      const double nearest = std::clamp<double>(actual[i], low.*channel, high.*channel);
      if (!(std::abs(actual[i] - nearest) <= mean_tolerance)) return false;
    }
    return true;
  }
};

inline RightColour right_colour(const gpulab::Image& photo, const Cover& cover) {
  RightColour right;
  for (const auto channel : colour_channels) {
    const auto value_of = [&](Texel texel) { return texel_colour(photo, texel).*channel; };
    const auto sure_count = static_cast<double>(cover.inside.size());
    double sure_sum = 0;
    for (const Texel texel : cover.inside) sure_sum += value_of(texel);
    if (sure_count > 0) right.allow(channel, sure_sum / sure_count);
    for (int corner = 0; corner < 4 && sure_count == 0; ++corner) {
      const auto near = [](double at, int way) {
        return static_cast<int>(at + way * 0.008 - 0.004);
      };
      right.allow(channel,
                  value_of({near(cover.middle.x, corner % 2), near(cover.middle.y, corner / 2)}));
    }

    // The extremes come from counting the darkest few of the borderline, or the brightest few.
    std::vector<double> values;
    for (const Texel texel : cover.borderline) values.push_back(value_of(texel));
    std::sort(values.begin(), values.end());
    double darkest = sure_sum;
    double brightest = sure_sum;
    for (std::size_t few = 1; few <= values.size(); ++few) {
      const double count = sure_count + static_cast<double>(few);
      right.allow(channel, (darkest += values[few - 1]) / count);
      right.allow(channel, (brightest += values[values.size() - few]) / count);
    }
  }
  return right;
}
