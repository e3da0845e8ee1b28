// Judging a picture against one that was computed on the CPU. Link with -lpng.
// docs/opengl.md is the manual.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "gpulab/image.hpp"

// The harness is also built for runtimes that judge no pictures, and need not have libpng.
#if __has_include(<png.h>)
#include <png.h>
#endif

namespace harness {

/// As in a shader, 1 is full brightness. Any other numbers will do, too.
struct Colour {
  double r = 0;
  double g = 0;
  double b = 0;
};

enum class Rows { from_top, from_bottom };

/// Its rows run from the top. It has no alpha.
struct Picture {
  int width;
  int height;
  std::vector<Colour> pixels;
  // The values that it was made from. A failure speaks of a pixel in their terms.
  int given_channels = 3;
  Rows given_rows = Rows::from_top;

  Picture(int width, int height);
  Picture(const gpulab::Image& image);
  /// One channel makes a grey picture, and a fourth is left out.
  Picture(int width, int height, const std::vector<float>& values, int channels, Rows rows);

  Colour& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Colour& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

/// For each pixel the best answer, and a range for each channel in which right answers lie.
struct Reference {
  Picture ideal;
  Picture low;
  Picture high;

  Reference(int width, int height) : Reference(Picture(width, height)) {}
  explicit Reference(const Picture& exact) : ideal(exact), low(exact), high(exact) {}

  /// Asks for the colour at each pixel's centre, (x + 0.5, y + 0.5). What lies `slack` pixels to
  /// each side of that is allowed too, so an edge that passes so near may fall either way.
  static Reference sampled(int width, int height, double slack,
                           const std::function<Colour(double x, double y)>& colour_at);

  void set(int x, int y, Colour colour);

  /// Widens the pixel's range to hold this colour.
  void allow(int x, int y, Colour colour);
  void allow_any(int x, int y);
};

/// A usual mistake. Its picture is computed only after a failure, to see if that is the one.
struct Suspect {
  std::string advice;
  std::function<Reference()> picture;
};

struct PictureOptions {
  double tolerance = 2 / 255.0;  // how far a channel may be outside its range
  std::size_t strays = 0;        // how many pixels may be further off than that, though not NaN
  double black = 0;              // the values that the saved pictures show as black and white
  double white = 1;
  std::vector<Suspect> suspects = {};
};

/// It is an argument so that only the tests that judge pictures need libpng.
using PngWriter = void (*)(const char* name, int width, int height, const unsigned char* rgb);

inline void write_rgb_png(const char* name, int width, int height, const unsigned char* rgb);

#if __has_include(<png.h>)
inline void write_rgb_png(const char* name, int width, int height, const unsigned char* rgb) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = height;
  image.format = PNG_FORMAT_RGB;
  png_image_write_to_file(&image, name, 0, rgb, 0, nullptr);
}
#endif

/// Fails the case unless the picture is in range. The failure says what it looks like, and leaves
/// the files of leave_pictures().
void expect_picture(const Picture& actual, const Reference& expected,
                    const PictureOptions& options = {}, PngWriter write_png = write_rgb_png);

/// Writes expected.png, actual.png and difference.png, in which the wrong pixels are red.
void leave_pictures(const Picture& actual, const Reference& expected,
                    const PictureOptions& options = {}, PngWriter write_png = write_rgb_png);

}  // namespace harness
