// The four contracts on the CPU, in double, for the tests and the benchmark. Each scene can also
// write itself as the JavaScript that a task is given.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <gpulab/harness/picture.hpp>
#include <gpulab/webgl/stage.hpp>
#include <string>
#include <vector>

namespace reference {

using gpulab::webgl::literal;
using harness::Colour;

inline Colour operator+(Colour a, Colour b) { return {a.r + b.r, a.g + b.g, a.b + b.b}; }
inline Colour operator*(Colour a, double k) { return {a.r * k, a.g * k, a.b * k}; }
inline double dot(Colour a, Colour b) { return a.r * b.r + a.g * b.g + a.b * b.b; }

inline Colour nearest(const harness::Picture& picture, int x, int y) {
  return picture.at(std::clamp(x, 0, picture.width - 1), std::clamp(y, 0, picture.height - 1));
}

/// "7 x 5" for people, and "7, 5" for JavaScript.
struct Size {
  int width;
  int height;

  std::string name() const { return std::to_string(width) + " x " + std::to_string(height); }
  std::string script() const { return std::to_string(width) + ", " + std::to_string(height); }
  std::size_t area() const { return static_cast<std::size_t>(width) * height; }
};

struct View {
  Size size;
  std::complex<double> centre;
  double scale;
  std::vector<float> roots;
  std::vector<float> colours;
  int limit;

  std::string script() const {
    return "{centre: [" + literal(centre.real()) + ", " + literal(centre.imag()) +
           "], scale: " + literal(scale) + ", roots: " + literal(roots) +
           ", colours: " + literal(colours) + ", limit: " + literal(limit) + "}";
  }

  /// x and y are in pixels from the top left corner.
  std::complex<double> point_at(double x, double y) const {
    return centre + std::complex(x - size.width / 2.0, size.height / 2.0 - y) * scale;
  }

  Colour follow(std::complex<double> z, double near = 0.01) const {
    const auto reciprocal = [](std::complex<double> w) { return std::conj(w) / std::norm(w); };
    double shade = 1;
    for (int n = 0; n < limit; ++n, shade *= 0.93) {
      std::complex<double> sum = 0;
      for (std::size_t k = 0; k < roots.size() / 2; ++k) {
        const std::complex<double> away = z - std::complex<double>(roots[2 * k], roots[2 * k + 1]);
        if (std::norm(away) < near * near) {
          return Colour{colours[3 * k], colours[3 * k + 1], colours[3 * k + 2]} * shade;
        }
        sum += reciprocal(away);
      }
      z -= reciprocal(sum);
    }
    return {};
  }

  /// Where a start that differs by some hundred roundings ends otherwise, any colour is right.
  harness::Reference picture() const {
    constexpr double nudge = 5e-5;
    harness::Reference expected(size.width, size.height);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const std::complex<double> z = point_at(x + 0.5, y + 0.5);
        const Colour colour = follow(z);
        expected.set(x, y, colour);
        for (const Colour other :
             {follow(z + nudge), follow(z - nudge), follow(z + std::complex(0.0, nudge)),
              follow(z - std::complex(0.0, nudge)), follow(z, 0.00999), follow(z, 0.01001)}) {
          const Colour change = other + colour * -1;
          if (dot(change, change) > 1e-12) expected.allow_any(x, y);
        }
      }
    }
    return expected;
  }
};

struct Brush {
  int radius;
  double sharpness;

  std::string script() const {
    return "{radius: " + literal(radius) + ", sharpness: " + literal(sharpness) + "}";
  }

  Colour paint(const harness::Picture& image, int x, int y) const {
    const double count = (radius + 1) * (radius + 1);
    Colour total;
    double weights = 0;
    for (const auto [right, down] : {std::array{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
      Colour mean;
      double mean_square = 0;
      for (int j = 0; j <= radius; ++j) {
        for (int i = 0; i <= radius; ++i) {
          const Colour colour = nearest(image, x + right * i, y + down * j);
          mean = mean + colour * (1 / count);
          mean_square += dot(colour, colour) / count;
        }
      }
      const double weight = std::pow(1 + 1000 * (mean_square - dot(mean, mean)), -sharpness);
      total = total + mean * weight;
      weights += weight;
    }
    return total * (1 / weights);
  }

  harness::Picture paint(const harness::Picture& image) const {
    harness::Picture painting(image.width, image.height);
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) painting.at(x, y) = paint(image, x, y);
    }
    return painting;
  }
};

/// As a picture, a pool has its levels in red, its velocities in green and its walls in blue.
inline harness::Picture pool_of(Size size, const std::vector<float>& cells) {
  return {size.width, size.height, cells, 4, harness::Rows::from_bottom};
}

struct Water {
  double stiffness;
  double drag;

  std::string script() const {
    return "{stiffness: " + literal(stiffness) + ", drag: " + literal(drag) + "}";
  }

  harness::Picture step(harness::Picture pool, int count) const {
    harness::Picture next = pool;
    for (int i = 0; i < count; ++i) {
      for (int y = 0; y < pool.height; ++y) {
        for (int x = 0; x < pool.width; ++x) {
          const auto [level, velocity, wall] = pool.at(x, y);
          const double pull = nearest(pool, x - 1, y).r + nearest(pool, x + 1, y).r +
                              nearest(pool, x, y - 1).r + nearest(pool, x, y + 1).r - 4 * level;
          const double faster = (velocity + stiffness * pull) * (1 - drag);
          next.at(x, y) = wall > 0 ? Colour{0, 0, 1} : Colour{level + faster, faster, 0};
        }
      }
      std::swap(pool, next);
    }
    return pool;
  }
};

struct Scene {
  Size pool_size;
  std::vector<float> cells;
  gpulab::Image bed;  // with its bottom row first, as in a texture
  Colour light;       // a direction
  double depth;

  /// Makes the textures, so it is set-up and not work.
  std::string script() const {
    return "{cells: stage.texture(" + pool_size.script() + ", " + literal(cells) +
           "), bed: stage.texture(" + Size{bed.width, bed.height}.script() + ", " + literal(bed) +
           "), light: [" + literal(light.r) + ", " + literal(light.g) + ", " + literal(light.b) +
           "], depth: " + literal(depth) + "}";
  }

  static Colour blend(const harness::Picture& grid, double x, double y) {
    const int i = static_cast<int>(std::floor(x - 0.5));
    const int j = static_cast<int>(std::floor(y - 0.5));
    const double s = x - 0.5 - i;
    const double t = y - 0.5 - j;
    return (nearest(grid, i, j) * (1 - s) + nearest(grid, i + 1, j) * s) * (1 - t) +
           (nearest(grid, i, j + 1) * (1 - s) + nearest(grid, i + 1, j + 1) * s) * t;
  }

  /// The last two arguments are for the pictures of usual mistakes.
  harness::Picture picture(Size size, double shift = 0, bool normalised = true) const {
    // Both keep their bottom row first, so that y runs up.
    const harness::Picture pool(pool_size.width, pool_size.height, cells, 4,
                                harness::Rows::from_top);
    const harness::Picture ground(bed);
    harness::Picture picture(size.width, size.height);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const double u = (x + 0.5) / size.width;
        const double v = 1 - (y + 0.5) / size.height;
        const auto cell = [&](int right, int up) {
          return blend(pool, u * pool.width + right + shift, v * pool.height + up + shift);
        };
        Colour normal = {(cell(-1, 0).r - cell(1, 0).r) / 2, (cell(0, -1).r - cell(0, 1).r) / 2, 1};
        if (normalised) normal = normal * (1 / std::sqrt(dot(normal, normal)));
        const double facing = dot(normal, light);
        const double glint = 0.6 * std::pow(std::max(2 * facing * normal.b - light.b, 0.0), 30);
        const Colour seen = blend(ground, (u + depth * normal.r) * ground.width,
                                  (v + depth * normal.g) * ground.height);
        const Colour lit = seen * (0.4 + 0.6 * std::max(facing, 0.0)) + Colour{glint, glint, glint};
        const double wall = cell(0, 0).b;
        const Colour colour = lit * (1 - wall) + Colour{0.15, 0.17, 0.22} * wall;
        picture.at(x, y) = {std::min(colour.r, 1.0), std::min(colour.g, 1.0),
                            std::min(colour.b, 1.0)};
      }
    }
    return picture;
  }
};

}  // namespace reference
