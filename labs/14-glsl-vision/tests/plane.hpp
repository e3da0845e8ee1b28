// A picture of floats in host memory, laid out as a texture is.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "../vision.hpp"

struct Plane {
  int width;
  int height;
  int channels;
  std::vector<float> values;  // from the bottom row up

  Plane(int width, int height, int channels = 1, float fill = 0)
      : width(width),
        height(height),
        channels(channels),
        values(static_cast<std::size_t>(width) * height * channels, fill) {}

  float& at(int x, int y, int channel = 0) { return values[(y * width + x) * channels + channel]; }
  float at(int x, int y, int channel = 0) const {
    return values[(y * width + x) * channels + channel];
  }

  bool has(int x, int y) const { return x >= 0 && x < width && y >= 0 && y < height; }

  float nearest(int x, int y, int channel = 0) const {
    return at(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1), channel);
  }

  enum Beyond { repeats_edge, is_zero };

  /// As a linear filter reads it. The centre of pixel (0, 0) is at (0.5, 0.5).
  double between(double x, double y, int channel, Beyond beyond) const {
    const int left = static_cast<int>(std::floor(x - 0.5));
    const int bottom = static_cast<int>(std::floor(y - 0.5));
    const auto texel = [&](int i, int j) -> double {
      if (has(i, j)) return at(i, j, channel);
      return beyond == is_zero ? 0 : nearest(i, j, channel);
    };
    const double u = x - 0.5 - left;
    const double v = y - 0.5 - bottom;
    return (1 - v) * ((1 - u) * texel(left, bottom) + u * texel(left + 1, bottom)) +
           v * ((1 - u) * texel(left, bottom + 1) + u * texel(left + 1, bottom + 1));
  }

  float highest() const { return *std::max_element(values.begin(), values.end()); }
};

/// A plane in which pixel (x, y) has `value(x, y)`.
template <typename Value>
Plane plane_of(int width, int height, const Value& value) {
  Plane plane(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) plane.at(x, y) = static_cast<float>(value(x, y));
  }
  return plane;
}

inline gl::Target upload(const Plane& plane) {
  gl::Target target(plane.width, plane.height, plane.channels == 1 ? GL_R32F : GL_RG32F);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, plane.width, plane.height,
                  gl::channel_layout(plane.channels), GL_FLOAT, plane.values.data());
  return target;
}

inline Plane download(const gl::Target& target, int channels = 1) {
  Plane plane(target.width(), target.height(), channels);
  plane.values = target.read_floats(channels);
  return plane;
}
