// The + and − buttons in the window's top left corner.
#pragma once

#include <algorithm>
#include <cmath>
#include <gpulab/image.hpp>

struct ZoomButton {
  double factor;
  int top;  // like every length here, in pixels of an ordinary screen

  static constexpr int left = 10;
  static constexpr int side = 30;

  bool covers(double x, double y, float density) const {
    return std::max(across(x, density), down(y, density)) < side / 2.0;
  }

  void draw(gpulab::Image& picture, float density) const {
    const int width = std::min(picture.width, static_cast<int>((left + side + 1) * density));
    const int height = std::min(picture.height, static_cast<int>((top + side + 1) * density));
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        if (!covers(x + 0.5, y + 0.5, density)) continue;
        const double dx = across(x + 0.5, density);
        const double dy = down(y + 0.5, density);
        const bool on_sign = (dx < 8 && dy < 1) || (factor > 1 && dx < 1 && dy < 8);
        const bool on_rim = std::max(dx, dy) > side / 2.0 - 1;
        picture.at(x, y) = on_sign || on_rim ? ink : paper;
      }
    }
  }

  static constexpr gpulab::Pixel ink{30, 34, 40};
  static constexpr gpulab::Pixel paper{244, 244, 240};

 private:
  // Distances from the button's middle.
  static double across(double x, float density) {
    return std::abs(x / density - left - side / 2.0);
  }
  double down(double y, float density) const { return std::abs(y / density - top - side / 2.0); }
};

inline constexpr ZoomButton zoom_buttons[] = {{2, 10}, {0.5, 44}};
