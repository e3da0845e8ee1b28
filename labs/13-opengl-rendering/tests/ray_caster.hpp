// What the pictures of tasks 1 to 3 should be. Nothing here is projected or rasterised: a ray is
// sent through each point of the picture, and tried against every triangle.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#include "scenes/rays.hpp"

/// The colour at a point of the picture. Both shares run from 0 to 1, from the top left corner.
using Painting = std::function<Point(double across, double down)>;

/// A point of a triangle.
struct Spot {
  Point position;
  Point colour;
  Point normal;
  Point uv;
};

class RayCaster {
 public:
  RayCaster(const Camera& camera, const Mesh& mesh, const std::vector<Placement>& placements)
      : camera_(camera), rays_(camera) {
    for (const Placement& placement : placements) {
      for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        Corners& corners = corners_.emplace_back();
        for (int i = 0; i < 3; ++i) {
          const Vertex& vertex = mesh.vertices[mesh.indices[first + i]];
          corners[i] = {placed(placement, precise(vertex.position)), precise(vertex.colour),
                        placed({.position = {}, .turn = placement.turn}, precise(vertex.normal)),
                        Point{vertex.u, vertex.v, 0}};
        }
        const auto to = [&](int i) { return corners[i].position - rays_.eye; };
        const double volume = dot(to(0), cross(to(1), to(2)));
        const auto wall = [&](int i, int j) { return (1 / volume) * cross(to(i), to(j)); };
        walls_.push_back({wall(1, 2), wall(2, 0), wall(0, 1)});
      }
    }
  }

  /// The nearest spot on the ray. Without `by_depth`, that of the last triangle that it meets.
  std::optional<Spot> cast(double across, double down, bool by_depth = true) const {
    const Point ray = rays_.through(across, down);
    std::optional<Spot> found;
    double furthest = camera_.far;
    for (std::size_t triangle = 0; triangle < walls_.size(); ++triangle) {
      const auto weight = [&](int i) { return dot(ray, walls_[triangle][i]); };
      if (!(weight(0) >= 0 && weight(1) >= 0 && weight(2) >= 0)) continue;
      const double depth = 1 / (weight(0) + weight(1) + weight(2));
      if (depth < camera_.near || depth > furthest) continue;
      if (by_depth) furthest = depth;
      found = Spot{};
      for (const auto part : {&Spot::position, &Spot::colour, &Spot::normal, &Spot::uv}) {
        for (int i = 0; i < 3; ++i) {
          *found.*part = *found.*part + depth * weight(i) * (corners_[triangle][i].*part);
        }
      }
    }
    return found;
  }

 private:
  using Corners = std::array<Spot, 3>;

  Camera camera_;
  Rays rays_;
  std::vector<Corners> corners_;
  // The eye and a triangle make a pyramid. A ray that is within its three walls meets the triangle.
  std::vector<std::array<Point, 3>> walls_;
};

inline Painting unlit_painting(RayCaster caster, bool by_depth = true) {
  return [caster = std::move(caster), by_depth](double across, double down) {
    const std::optional<Spot> spot = caster.cast(across, down, by_depth);
    return spot ? spot->colour : precise(background);
  };
}

/// The triangles hang on a wall, which just fills a camera's view.
inline Painting flat_painting(const std::vector<Corner>& corners) {
  Mesh mesh;
  for (const Corner& corner : corners) {
    mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
    mesh.vertices.push_back({{corner.x, corner.y, 0}, corner.colour, {}});
  }
  const Camera camera{.eye = {0, 0, 1}, .target = {}, .field_of_view = M_PI / 2};
  return unlit_painting(RayCaster(camera, mesh, {Placement{}}), false);
}

/// The usual ways to get task 3 wrong, so that a failure can say which it looks like.
enum class Slip { none, no_depth, short_normals, unfiltered, unrepeated, flipped, half_a_texel };

/// Each texel spreads its colour in a tent, which reaches to its neighbours' centres.
inline Point texture_colour(const gpulab::Image& texture, Point uv, Slip slip) {
  const double shift = slip == Slip::half_a_texel ? 0.5 : 0;
  const double x = uv.x * texture.width + shift;
  const double y = (slip == Slip::flipped ? uv.y : 1 - uv.y) * texture.height - shift;
  const auto tent = [&](double distance) {
    if (slip == Slip::unfiltered) return std::abs(distance) < 0.5 ? 1.0 : 0.0;
    return std::max(1 - std::abs(distance), 0.0);
  };
  const auto wrapped = [&](long i, int n) {
    return static_cast<int>(slip == Slip::unrepeated ? std::clamp(i, 0L, n - 1L) : (i % n + n) % n);
  };
  Point sum;
  for (const long row : {std::lround(y) - 1, std::lround(y)}) {
    for (const long column : {std::lround(x) - 1, std::lround(x)}) {
      const gpulab::Pixel texel =
          texture.at(wrapped(column, texture.width), wrapped(row, texture.height));
      const double weight = tent(column + 0.5 - x) * tent(row + 0.5 - y) / 255;
      sum = sum + weight * Point{1.0 * texel.r, 1.0 * texel.g, 1.0 * texel.b};
    }
  }
  return sum;
}

inline Painting lit_painting(RayCaster caster, const gpulab::Image& texture, const Shot& shot,
                             Slip slip = Slip::none) {
  return [caster = std::move(caster), texture, shot, slip](double across, double down) {
    const std::optional<Spot> spot = caster.cast(across, down, slip != Slip::no_depth);
    if (!spot) return precise(background);
    const auto cosine_to = [&](Point way) {
      const double normal_length = slip == Slip::short_normals ? 1 : length(spot->normal);
      return std::max(dot(spot->normal, way) / (normal_length * length(way)), 0.0);
    };
    // In a triangle, the line that halves an angle divides the far side as the near sides are.
    const Point lamp = precise(shot.lamp) - spot->position;
    const Point eye = precise(shot.eye) - spot->position;
    const Point divide = length(eye) * lamp + length(lamp) * eye;
    const Point paint = texture_colour(texture, spot->uv, slip);
    const double gloss = 0.6 * std::pow(cosine_to(divide), 40);
    return 0.2 * paint + cosine_to(lamp) * (0.8 * paint + Point{gloss, gloss, gloss});
  };
}
