// Pictures for the tests, and the way they reach a task.
#pragma once

#include <gpulab/harness.hpp>
#include <gpulab/harness/boost_compute.hpp>
#include <gpulab/harness/opencl.hpp>
#include <gpulab/image.hpp>
#include <string>
#include <vector>

#include "pictures.hpp"

using gpulab::Pixel;
using harness::boost_compute::queue;
using Picture = std::vector<Pixel>;
using AsPixels = harness::boost_compute::AsVector<compute::uchar4_>;

inline Picture random_picture(int n, int darkest = 0, int brightest = 255) {
  const auto colour = [&] { return std::uint8_t(harness::random_int(darkest, brightest)); };
  Picture picture(n);
  for (Pixel& pixel : picture) {
    pixel = {colour(), colour(), colour(), std::uint8_t(harness::random_int(0, 255))};
  }
  return picture;
}

inline constexpr const char* channel_names[] = {"red", "green", "blue", "alpha"};

inline int channel(Pixel pixel, int index) {
  return index == 0 ? pixel.r : index == 1 ? pixel.g : index == 2 ? pixel.b : pixel.a;
}

/// "(255, 0, 0, 128)"
inline std::string text(Pixel pixel) {
  return "(" + std::to_string(pixel.r) + ", " + std::to_string(pixel.g) + ", " +
         std::to_string(pixel.b) + ", " + std::to_string(pixel.a) + ")";
}
