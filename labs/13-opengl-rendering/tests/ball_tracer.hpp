// What the picture of task 5 should be. It does not march: it halves a ray again and again, and
// throws away the pieces that cannot reach the scene. GLSL has no recursion to do so with.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "scenes/balls.hpp"

/// The choices that march.frag leaves open, and one mistake.
struct Tracing {
  double touching = 0;
  double lift = 0.02;
  bool casts_shadows = true;
};

class BallTracer {
 public:
  BallTracer(const BallScene& scene, const Tracing& how = {})
      : scene_(scene), how_(how), rays_(scene.camera), sun_(precise(scene.sun)) {}

  Point operator()(double across, double down) const {
    const Point direction = normalize(rays_.through(across, down));
    const auto p = first_contact(rays_.eye, rays_.eye + reach * direction);
    if (!p) return sky_colour(direction);
    const Point normal = normalize(field_at(*p).gradient);
    const Point lifted = *p + how_.lift * normal;
    const bool is_sunlit = !how_.casts_shadows || !first_contact(lifted, lifted + reach * sun_);
    return surface_colour(*p, normal, direction, is_sunlit);
  }

 private:
  static constexpr double reach = 25;

  struct Field {
    double distance;
    Point gradient;  // exact, by the chain rule
  };

  Field field_at(Point p) const {
    const double spoke = std::sqrt(p.x * p.x + p.z * p.z);
    const double overhang = spoke > 3 ? 1 - 3 / spoke : 0;
    const Point from_table = {overhang * p.x, p.y + 0.2, overhang * p.z};
    Field field = {length(from_table) - 0.2, normalize(from_table)};
    for (const Ball& ball : scene_.balls) {
      const Point from_ball = p - precise(ball.centre);
      const double from_centre = length(from_ball);
      const double lead = field.distance - (from_centre - ball.radius);
      const double share = std::clamp(0.5 + lead, 0.0, 1.0);
      field.distance -= share * lead + share * (1 - share) / 2;
      field.gradient = (1 - share) * field.gradient + share / from_centre * from_ball;
    }
    return field;
  }

  std::optional<Point> first_contact(Point start, Point end) const {
    const Point middle = 0.5 * (start + end);
    const double half = length(end - middle);
    if (field_at(middle).distance - how_.touching > half) return std::nullopt;
    if (half < 2e-4) return middle;
    const auto contact = first_contact(start, middle);
    return contact ? contact : first_contact(middle, end);
  }

  // The rest is what march.frag gives you.

  static double smoothstep(double low, double high, double x) {
    const double t = std::clamp((x - low) / (high - low), 0.0, 1.0);
    return t * t * (3 - 2 * t);
  }

  static Point sky_colour(Point direction) {
    const double t = smoothstep(-0.9, 0.1, direction.y);
    return (1 - t) * Point{0.10, 0.13, 0.30} + t * Point{0.98, 0.66, 0.50};
  }

  Point paint_at(Point p) const {
    const Point white = {1, 1, 1};
    const double tiles = smoothstep(-0.08, 0.08, std::sin(4 * p.x) * std::sin(4 * p.z));
    double weights = std::exp(-12 * std::max(p.y, 0.0));
    Point sum = weights * (0.62 + 0.25 * tiles) * white;
    for (const Ball& ball : scene_.balls) {
      const double weight = std::exp(-12 * (length(p - precise(ball.centre)) - ball.radius));
      sum = sum + weight * precise(ball.colour);
      weights += weight;
    }
    return (1 / weights) * sum;
  }

  Point surface_colour(Point p, Point normal, Point direction, bool is_sunlit) const {
    const Point mirrored = direction - 2 * dot(normal, direction) * normal;
    const double sunlight = is_sunlit ? std::max(dot(normal, sun_), 0.0) : 0;
    const double openness = std::clamp(0.4 + 1.5 * field_at(p + 0.4 * normal).distance, 0.0, 1.0);
    const Point light = openness * Point{0.36, 0.38, 0.52} + sunlight * Point{0.85, 0.74, 0.56};
    const double sheen = 0.4 * std::pow(std::clamp(1 + dot(normal, direction), 0.0, 1.0), 3);
    const double glint = 0.6 * sunlight * std::pow(std::max(dot(mirrored, sun_), 0.0), 24);
    const Point paint = paint_at(p);
    return Point{paint.x * light.x + glint, paint.y * light.y + glint, paint.z * light.z + glint} +
           sheen * sky_colour(mirrored);
  }

  BallScene scene_;
  Tracing how_;
  Rays rays_;
  Point sun_;
};
