// What the viewer draws on the host: its own scene, smaller copies, and the marks on a photo.
#pragma once

#include "../tests/scenes.hpp"
#include "detector.hpp"

using gpulab::Image;
using gpulab::Pixel;

inline std::uint8_t to_byte(double value) {
  return static_cast<std::uint8_t>(value > 0 ? std::min(value, 255.0) + 0.5 : 0);
}

inline Pixel mix(Pixel under, Pixel over, double share) {
  const auto channel = [&](int from, int to) { return to_byte(from + share * (to - from)); };
  return {channel(under.r, over.r), channel(under.g, over.g), channel(under.b, over.b)};
}

constexpr double sample_radius = 36;

/// Coins and tiles on a striped cloth, with noise. Only five of the coins have `sample_radius`.
inline Image sample_scene() {
  constexpr Pixel gold = {245, 200, 90}, silver = {215, 222, 230}, clay = {240, 150, 120};
  const std::vector<std::pair<Shape, Pixel>> shapes = {
      {{Shape::half_plane, 400, 185, 0, 1.75}, {40, 125, 135}},
      {{Shape::half_plane, 655, 250, 0, 3.55}, {125, 95, 160}},
      {{Shape::half_plane, 100, 420, 0, -0.95}, {150, 185, 140}},
      {{Shape::disc, 130, 255, sample_radius}, gold},
      {{Shape::disc, 335, 400, sample_radius}, silver},
      {{Shape::disc, 520, 215, sample_radius}, gold},
      {{Shape::disc, 705, 405, sample_radius}, silver},
      {{Shape::disc, 330, 65, sample_radius}, gold},
      {{Shape::disc, 690, 85, 55}, silver},
      {{Shape::disc, 235, 340, 20}, gold},
      {{Shape::square, 375, 280, 36, 0.5}, clay},
      {{Shape::square, 505, 405, 42, 1.3}, clay},
      {{Shape::square, 95, 60, 28, 0.95}, silver}};
  Image image(800, 500, {22, 34, 60});
  Dice dice(14);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      Pixel& pixel = image.at(x, image.height - 1 - y);
      for (const auto& [shape, colour] : shapes) pixel = mix(pixel, colour, shape.cover(x, y));
      const double noise = dice.between(-14, 14);
      pixel = {to_byte(pixel.r + noise), to_byte(pixel.g + noise), to_byte(pixel.b + noise)};
    }
  }
  return image;
}

/// No side is longer than `most`. Each pixel is the mean of those that it stands for, since a
/// linear filter would read only four of them.
inline Image shrunk_to(const Image& image, int most) {
  const double scale = 1.0 * most / std::max(image.width, image.height);
  if (scale >= 1) return image;
  const auto side = [&](int length) { return std::max(int(std::lround(length * scale)), 1); };
  Image small(side(image.width), side(image.height));
  const double wide = 1.0 * image.width / small.width;
  const double high = 1.0 * image.height / small.height;
  const auto overlap = [](int pixel, double from, double length) {
    return std::min(pixel + 1.0, from + length) - std::max(pixel + 0.0, from);
  };
  for (int row = 0; row < small.height; ++row) {
    for (int column = 0; column < small.width; ++column) {
      const double left = column * wide, top = row * high;
      double r = 0, g = 0, b = 0;
      for (int y = int(top); y < top + high && y < image.height; ++y) {
        for (int x = int(left); x < left + wide && x < image.width; ++x) {
          const double weight = overlap(x, left, wide) * overlap(y, top, high) / (wide * high);
          r += weight * image.at(x, y).r;
          g += weight * image.at(x, y).g;
          b += weight * image.at(x, y).b;
        }
      }
      small.at(column, row) = {to_byte(r), to_byte(g), to_byte(b)};
    }
  }
  return small;
}

/// The picture in the middle of a black one of that size, as large as will fit.
inline Image framed(const Image& image, int width, int height) {
  const double scale = std::min(1.0 * width / image.width, 1.0 * height / image.height);
  Image frame(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const double column = (x + 0.5 - width / 2.0) / scale + image.width / 2.0;
      const double row = (y + 0.5 - height / 2.0) / scale + image.height / 2.0;
      if (column < 0 || column >= image.width || row < 0 || row >= image.height) continue;
      frame.at(x, y) = image.at(int(column), int(row));
    }
  }
  return frame;
}

/// A target's values from black to white, at which the highest is if `stretch` is set.
inline Image picture_of_scores(const gl::Target& target, bool stretch) {
  const Plane scores = download(target);
  const double white = stretch ? scores.highest() : 1;
  Image image(scores.width, scores.height);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    const std::uint8_t level = to_byte(255 * scores.values[i] / white);
    image.pixels[i] = {level, level, level};
  }
  return gl::upside_down(image);
}

/// Mid grey where the picture is flat. Red shows the part along x, and green that along y.
inline Image picture_of_gradient(const gl::Target& target) {
  const Plane gradient = download(target, 2);
  Image image(gradient.width, gradient.height);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    image.pixels[i] = {to_byte(128 + 900 * gradient.values[2 * i]),
                       to_byte(128 + 900 * gradient.values[2 * i + 1]), 128};
  }
  return gl::upside_down(image);
}

constexpr Pixel corner_colour = {255, 235, 0};
constexpr Pixel line_colour = {0, 230, 255};
constexpr Pixel circle_colour = {255, 40, 130};

/// Draws what was found in `searched` on a larger or equal copy of it.
inline Image with_marks(Image photo, const Image& searched, const Detections& found,
                        double radius) {
  const double wide = 1.0 * photo.width / searched.width;
  const double high = 1.0 * photo.height / searched.height;
  const double pen = std::max(std::max(photo.width, photo.height) / 600.0, 1.0);
  const auto dot = [&](Point at, Pixel colour) {
    const Shape tip = {Shape::disc, at.x * wide, at.y * high, pen};
    for (int y = int(tip.y - pen - 1); y <= tip.y + pen + 1; ++y) {
      for (int x = int(tip.x - pen - 1); x <= tip.x + pen + 1; ++x) {
        if (x < 0 || x >= photo.width || y < 0 || y >= photo.height) continue;
        Pixel& pixel = photo.at(x, photo.height - 1 - y);
        pixel = mix(pixel, colour, tip.cover(x, y));
      }
    }
  };
  const double step = 0.4 * pen / std::max(wide, high);
  const auto ring = [&](Point centre, double size, Pixel colour) {
    const int dots = int(2 * std::numbers::pi * size / step) + 1;
    for (int i = 0; i < dots; ++i) {
      const double angle = 2 * std::numbers::pi * i / dots;
      dot({centre.x + size * std::cos(angle), centre.y + size * std::sin(angle)}, colour);
    }
  };

  const int reach = int(std::hypot(searched.width, searched.height) / 2 / step);
  for (const Line& line : found.lines) {
    const double c = std::cos(line.angle), s = std::sin(line.angle);
    for (int i = -reach; i <= reach; ++i) {
      dot({searched.width / 2.0 + line.offset * c - i * step * s,
           searched.height / 2.0 + line.offset * s + i * step * c},
          line_colour);
    }
  }
  for (const Point centre : found.circles) {
    ring(centre, radius, circle_colour);
    dot(centre, circle_colour);
  }
  for (const Point corner : found.corners)
    ring(corner, 4 * pen / std::max(wide, high), corner_colour);
  return photo;
}
