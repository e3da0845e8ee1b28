// A picture for programs that were given none: hills and a lake at sunset. It has what image
// processing needs to show its effects: smooth gradients, sharp edges and fine ripples.
#pragma once

#include <algorithm>
#include <cmath>

#include "gpulab/image.hpp"

namespace gpulab {
namespace detail {

struct Paint {
  float r, g, b;

  /// This paint with a share of another, which is held to 0..1.
  Paint towards(Paint other, float share) const {
    share = std::clamp(share, 0.0f, 1.0f);
    return {r + (other.r - r) * share, g + (other.g - g) * share, b + (other.b - b) * share};
  }
};

inline constexpr float sample_shore = 0.66f;

/// The scene above the water. y runs from 0 at the top to 1, x from 0 in the middle, and `pixel`
/// is the size of one, over which edges are smoothed.
inline Paint sample_landscape(float x, float y, float pixel) {
  Paint paint = Paint{40, 70, 140}.towards({250, 165, 105}, y / 0.55f);
  const float from_sun = std::hypot(x - 0.22f, y - 0.33f);
  paint = paint.towards({255, 215, 150}, 0.8f * std::exp(-7 * from_sun));
  paint = paint.towards({255, 245, 215}, (0.07f - from_sun) / pixel);

  constexpr Paint ridges[] = {{135, 105, 140}, {75, 75, 115}, {30, 55, 60}};
  float distance = 0;
  for (const Paint& ridge : ridges) {
    const float crest = 0.43f + 0.085f * distance +
                        0.045f * std::sin(5 * x + 2.4f * distance + 0.4f) +
                        0.018f * std::sin(17 * x + 5 * distance) + 0.005f * std::sin(53 * x);
    paint = paint.towards(ridge, (y - crest) / pixel);
    ++distance;
  }
  return paint;
}

}  // namespace detail

/// The same opaque scene at any size.
inline Image sample_image(int width, int height) {
  Image image(width, height);
  const float pixel = 1.0f / std::max(height, 1);
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      const float x = (column + 0.5f - 0.5f * width) * pixel;
      const float y = (row + 0.5f) * pixel;
      const float depth = y - detail::sample_shore;
      const float ripple = 0.07f * depth * std::sin(14 / (depth + 0.12f) + 2 * std::sin(9 * x));
      const detail::Paint paint =
          depth < 0
              ? detail::sample_landscape(x, y, pixel)
              : detail::sample_landscape(x + ripple, detail::sample_shore - 1.4f * depth, pixel)
                    .towards({20, 60, 100}, 0.25f + depth);
      image.at(column, row) = {static_cast<std::uint8_t>(paint.r),
                               static_cast<std::uint8_t>(paint.g),
                               static_cast<std::uint8_t>(paint.b)};
    }
  }
  return image;
}

}  // namespace gpulab
