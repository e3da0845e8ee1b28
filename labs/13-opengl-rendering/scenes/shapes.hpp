// The meshes and the texture of tasks 1 to 3.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "scenes/rays.hpp"

/// A bright colour. The hues repeat after 1.
inline Vec3 rainbow(double hue) {
  const auto channel = [&](double peak) { return 0.56 + 0.44 * std::cos(2 * M_PI * (hue - peak)); };
  return rounded({channel(0), channel(0.3), channel(0.62)});
}

/// Petals of two triangles each, set as a sunflower sets its seeds, from the rim inwards.
inline std::vector<Corner> dahlia(int petals) {
  const double golden_angle = M_PI * (3 - std::sqrt(5.0));
  std::vector<Corner> corners;
  for (int petal = petals; petal > 0; --petal) {
    const double out = std::pow(1.0 * petal / petals, 0.62);
    const Vec3 colour = rainbow(0.2 - 0.48 * out);
    const auto corner = [&](double radius, double aside, float brightness) {
      const auto at = std::complex(radius, aside) * std::polar(0.97 * out, petal * golden_angle);
      return Corner{static_cast<float>(at.real()), static_cast<float>(at.imag()),
                    brightness * colour};
    };
    for (const double side : {-1, 1}) {
      corners.push_back(corner(0.45, 0, 0.05f));
      corners.push_back(corner(0.8, side * (0.17 - 0.07 * out), side > 0 ? 0.8f : 0.5f));
      corners.push_back(corner(1, 0, 1));
    }
  }
  return corners;
}

struct Tube {
  int windings = 1;  // 1 makes a ring, and 2 a trefoil knot
  double thickness = 0.3;
  int along = 24;  // how many rings of vertices it has, and how many vertices each
  int around = 8;
  double repeats_along = 1;  // of its texture
  double repeats_around = 1;
};

/// It stands upright in the x-y plane, within about 1.4 of the origin.
inline Mesh mesh_of(const Tube& tube) {
  const auto spine = [&](double share) {
    const double angle = 2 * M_PI * share;
    const auto swing = std::polar(tube.windings > 1 ? 0.36 : 0.0, 3 * angle);
    const auto flat = std::polar(0.85 + swing.real(), tube.windings * angle + M_PI / 2);
    return Point{flat.real(), flat.imag(), 1.2 * swing.imag()};
  };
  Mesh mesh;
  for (int i = 0; i <= tube.along; ++i) {
    const double share = 1.0 * i / tube.along;
    const Point tangent = normalize(spine(share + 1e-4) - spine(share - 1e-4));
    const Point outward = normalize(cross(tangent, Point{0, 0, 1}));
    for (int j = 0; j <= tube.around; ++j) {
      const double round = 1.0 * j / tube.around;
      const auto part = std::polar(1.0, 2 * M_PI * round);
      const Point normal = part.real() * outward + part.imag() * cross(tangent, outward);
      mesh.vertices.push_back({rounded(spine(share) + tube.thickness * normal),
                               static_cast<float>(0.62 + 0.38 * normal.y) * rainbow(share),
                               rounded(normal), static_cast<float>(tube.repeats_along * share),
                               static_cast<float>(tube.repeats_around * round)});
      if (i == 0 || j == 0) continue;
      const auto here = static_cast<std::uint32_t>(mesh.vertices.size() - 1);
      const std::uint32_t before = here - tube.around - 1;
      // One triangle of each pair winds the other way.
      mesh.indices.insert(mesh.indices.end(),
                          {before - 1, before, here, before - 1, here - 1, here});
    }
  }
  return mesh;
}

/// A glazed tile, with an eight-pointed star.
inline gpulab::Image tile(int side) {
  gpulab::Image image(side, side);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const double x = std::abs((column + 0.5) / side - 0.5);
      const double y = std::abs((row + 0.5) / side - 0.5);
      const double star = std::min(std::max(x, y), (x + y) / std::sqrt(2.0));
      Point paint = {14, 130, 160};
      const auto inlay = [&](double within, Point colour) {
        paint = paint + std::clamp((within - star) * side / 2, 0.0, 1.0) * (colour - paint);
      };
      inlay(0.37, {250, 240, 215});
      inlay(0.32, {25, 50, 140});
      inlay(0.17, {250, 180, 50});
      image.at(column, row) = {static_cast<std::uint8_t>(paint.x),
                               static_cast<std::uint8_t>(paint.y),
                               static_cast<std::uint8_t>(paint.z)};
    }
  }
  return image;
}
