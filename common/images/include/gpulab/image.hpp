// A picture in host memory. image_file.hpp reads and writes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace gpulab {

/// Laid out as uchar4 in CUDA and OpenCL, and as GL_RGBA8. Alpha runs from 0 for transparent to
/// 255 for opaque, and is "straight": the colours have not been multiplied by it.
struct Pixel {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  bool operator==(const Pixel&) const = default;
};

struct Image {
  /// The bytes of the largest image can still be counted in an int.
  static constexpr long long max_pixels = 200'000'000;

  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;  // row by row from the top, without gaps

  Image() = default;
  Image(int width, int height, Pixel fill = {}) : width(width), height(height) {
    if (width < 0 || height < 0 || 1LL * width * height > max_pixels) {
      throw std::invalid_argument("an image cannot be " + std::to_string(width) + " x " +
                                  std::to_string(height) + " pixels");
    }
    pixels.assign(static_cast<std::size_t>(width) * height, fill);
  }

  Pixel& at(int x, int y) { return pixels[y * width + x]; }
  const Pixel& at(int x, int y) const { return pixels[y * width + x]; }

  bool operator==(const Image&) const = default;
};

}  // namespace gpulab
