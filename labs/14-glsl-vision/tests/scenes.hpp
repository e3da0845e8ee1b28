// Noisy pictures with shapes at random places, and where their scores must therefore peak.
#pragma once

#include <cstdint>
#include <string>

#include "../passes.hpp"
#include "plane.hpp"

/// One seed gives the same numbers on every machine.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed * 0x9e3779b97f4a7c15) {}

  double between(double low, double high) {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return low + (high - low) * std::ldexp(static_cast<double>(state_ >> 11), -53);
  }
  double sign() { return between(-1, 1) < 0 ? -1 : 1; }

 private:
  std::uint64_t state_;
};

struct Shape {
  enum Kind { half_plane, disc, square };
  Kind kind;
  double x;  // the centre, or a point on the edge of a half plane
  double y;
  double radius = 0;  // half a square's side
  double angle = 0;   // of a normal

  /// The share of the pixel that it covers.
  double cover(int column, int row) const {
    const double dx = column + 0.5 - x;
    const double dy = row + 0.5 - y;
    const double u = dx * std::cos(angle) + dy * std::sin(angle);
    const double v = dy * std::cos(angle) - dx * std::sin(angle);
    double outside = u;
    if (kind == disc) outside = std::hypot(u, v) - radius;
    if (kind == square) outside = std::max(std::abs(u), std::abs(v)) - radius;
    return std::clamp(0.5 - outside, 0.0, 1.0);
  }
};

/// A place in a picture of scores.
struct Planted {
  double x;
  double y;
  std::string name;
};

struct Scene {
  Plane grey;
  std::vector<Planted> planted = {};
  double radius = 0;  // of the planted circles

  Scene(int width, int height, Dice& dice)
      : grey(plane_of(width, height, [&](int, int) { return dice.between(0.45, 0.55); })) {}

  void paint(const Shape& shape, double contrast) {
    for (int y = 0; y < grey.height; ++y) {
      for (int x = 0; x < grey.width; ++x) grey.at(x, y) += float(contrast * shape.cover(x, y));
    }
  }
};

inline std::string place_text(double x, double y) {
  return "(" + std::to_string(static_cast<int>(x)) + ", " + std::to_string(static_cast<int>(y)) +
         ")";
}

/// Three squares. The rim of a disc is as strong an edge as theirs, but has no corner.
inline Scene scene_of_corners(std::uint64_t seed) {
  Dice dice(seed);
  Scene scene(113, 97, dice);
  const int cell_of_disc = static_cast<int>(dice.between(0, 4));
  for (int cell = 0; cell < 4; ++cell) {
    const bool is_disc = cell == cell_of_disc;
    const int row = cell / 2;
    const Shape shape = {is_disc ? Shape::disc : Shape::square,
                         28 + 56 * (cell % 2) + dice.between(-5, 5),
                         25 + 47 * row + dice.between(-2, 2), is_disc ? 19 : dice.between(9, 12),
                         dice.between(0, std::numbers::pi)};
    scene.paint(shape, 0.4 * dice.sign());
    for (int corner = 0; corner < 4 && !is_disc; ++corner) {
      const double angle = shape.angle + (corner + 0.5) * std::numbers::pi / 2;
      const double x = shape.x + std::numbers::sqrt2 * shape.radius * std::cos(angle);
      const double y = shape.y + std::numbers::sqrt2 * shape.radius * std::sin(angle);
      scene.planted.push_back({x, y, "the corner at " + place_text(x, y)});
    }
  }
  return scene;
}

constexpr LineTable scene_table = {90, 105};

/// Three straight edges, at least 25 degrees apart. The places are cells of `scene_table`.
inline Scene scene_of_lines(std::uint64_t seed) {
  Dice dice(seed);
  Scene scene(83, 63, dice);
  for (const double least : {20, 75, 130}) {
    const double degrees = least + dice.between(0, 30);
    const double angle = degrees * std::numbers::pi / 180;
    const double offset = dice.between(-12, 12);
    scene.paint({Shape::half_plane, 41.5 + offset * std::cos(angle),
                 31.5 + offset * std::sin(angle), 0, angle},
                least == 75 ? -0.3 : 0.3);
    scene.planted.push_back(
        {degrees / 180 * scene_table.angles, offset + scene_table.distances / 2.0,
         "the line with an angle of " + std::to_string(std::lround(degrees)) +
             " degrees and an offset of " + std::to_string(std::lround(offset))});
  }
  return scene;
}

/// Light and dark discs of one radius, among a square as wide, a smaller disc and a larger one.
inline Scene scene_of_circles(std::uint64_t seed) {
  Dice dice(seed);
  Scene scene(113, 77, dice);
  scene.radius = dice.between(9, 12);
  const int first_cell = static_cast<int>(dice.between(0, 6));
  const double radii[] = {scene.radius, scene.radius,       scene.radius,
                          scene.radius, 0.5 * scene.radius, 1.4 * scene.radius};
  for (int i = 0; i < 6; ++i) {
    const int cell = (first_cell + i) % 6;
    const int row = cell / 3;
    const double x = 19 + 37.5 * (cell % 3) + dice.between(-2, 2);
    const double y = 19 + 39 * row + dice.between(-2, 2);
    scene.paint({i == 3 ? Shape::square : Shape::disc, x, y, radii[i]}, i % 2 == 0 ? 0.4 : -0.4);
    if (i < 3) scene.planted.push_back({x, y, "the circle around " + place_text(x, y)});
  }
  return scene;
}

/// The planted shapes are found if the weakest of them outscores everything else.
struct Ranking {
  static constexpr double near = 4;  // a corner's peak lies up to 3 pixels inside it
  static constexpr double far = 8;   // beyond the slopes of a peak

  Planted weakest = {};
  double weakest_score = INFINITY;
  Peak stray = {0, 0, 0};

  Ranking(const Plane& scores, const std::vector<Planted>& planted) {
    std::vector<double> best(planted.size());
    for (int y = 0; y < scores.height; ++y) {
      for (int x = 0; x < scores.width; ++x) {
        const float score = scores.at(x, y);
        bool is_far = true;
        for (std::size_t i = 0; i < planted.size(); ++i) {
          const double gap = std::hypot(x + 0.5 - planted[i].x, y + 0.5 - planted[i].y);
          if (gap <= near && score > best[i]) best[i] = score;
          is_far = is_far && gap > far;
        }
        if (is_far && score > stray.score) stray = {x, y, score};
      }
    }
    const auto least = std::min_element(best.begin(), best.end());
    weakest = planted[least - best.begin()];
    weakest_score = *least;
  }
};
