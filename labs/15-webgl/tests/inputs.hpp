// Random inputs that several tasks' tests share.
#pragma once

#include <cstdint>
#include <gpulab/harness.hpp>
#include <gpulab/harness/webgl.hpp>

#include "tests/reference.hpp"

namespace webgl = harness::webgl;
using reference::Size;

inline double random_number(float low, float high) {
  return harness::random_floats(1, low, high).front();
}

/// Patches of colour, with noise of up to `noise` levels on them.
inline gpulab::Image random_image(Size size, int patch, int noise) {
  const int across = size.width / patch + 1;
  const std::vector<int> patches =
      harness::random_ints(std::size_t{3} * across * (size.height / patch + 1), noise, 255 - noise);
  gpulab::Image image(size.width, size.height);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const auto channel = [&](int c) {
        const int colour = patches[3 * (y / patch * across + x / patch) + c];
        return static_cast<std::uint8_t>(colour + harness::random_int(-noise, noise));
      };
      image.at(x, y) = {channel(0), channel(1), channel(2)};
    }
  }
  return image;
}

/// Rough water, in which every eleventh cell is a wall.
inline std::vector<float> random_cells(Size size) {
  std::vector<float> cells = harness::random_floats(4 * size.area(), -1, 1);
  for (std::size_t i = 0; i < size.area(); ++i) {
    float* cell = &cells[4 * i];
    const bool is_wall = i % 11 == 7;
    cell[0] = is_wall ? 0 : cell[0];
    cell[1] = is_wall ? 0 : cell[1] / 4;
    cell[2] = is_wall ? 1 : 0;
    cell[3] = 0;
  }
  return cells;
}
