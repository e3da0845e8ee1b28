// Which results can a right escape-time kernel give for a pixel? The tests, the benchmark and the
// viewer all ask here.
//
// Near the set's edge, one rounding can change a count by hundreds, so two right kernels need not
// agree. Beside each z of the exact orbit we therefore carry a radius, within which the z of every
// right kernel lies, in any order of operations and with or without fused multiply-add. A count is
// allowed if that disc lets the orbit escape then. For most pixels just one count is.
#pragma once

#include <cmath>
#include <complex>
#include <limits>
#include <string>

#include "mandelbrot.hpp"

/// The largest relative error of one rounding.
template <typename Real>
constexpr double rounding_of = std::numeric_limits<Real>::epsilon() / 2;

class Orbit {
 public:
  using Complex = std::complex<long double>;

  /// The orbit of position (x, y), for a kernel whose arithmetic has this `rounding`.
  Orbit(const View& view, double x, double y, int limit, double rounding)
      : c_(point(view, x, y)), rounding_(rounding), limit_(limit) {
    // However c is worked out, its terms are no larger than this.
    const double terms = std::hypot(view.centre.re, view.centre.im) +
                         std::hypot(view.width, view.height) * view.step;
    c_error_ = roundings_of_c * rounding * terms;

    for (Disc disc; disc.steps < limit;) {
      advance(disc);
      if (earliest_ == 0 && disc.size + disc.radius > escape_radius) earliest_ = disc.steps;
      if (disc.size - disc.radius > escape_radius) latest_ = disc.steps;
      if (latest_ != 0 || disc.radius > 1e9) break;  // it has surely gone, or could be anywhere
    }
  }

  static Complex point(const View& view, double x, double y) {
    const Complex pixels(x - view.width / 2.0, view.height / 2.0 - y);
    return Complex(view.centre.re, view.centre.im) + pixels * static_cast<long double>(view.step);
  }

  /// Whether rounding cannot change the count.
  bool is_certain() const { return earliest_ == latest_; }

  bool allows(int count) const {
    if (count == 0) return latest_ == 0;
    return earliest_ != 0 && count >= earliest_ && count <= (latest_ != 0 ? latest_ : limit_);
  }

  /// The allowed counts, in words.
  std::string counts() const {
    if (is_certain()) return std::to_string(earliest_);
    const std::string from = std::to_string(earliest_) + " to ";
    return latest_ != 0 ? from + std::to_string(latest_) : from + std::to_string(limit_) + ", or 0";
  }

  /// The first count that is allowed, or 0 if the orbit cannot escape.
  int earliest() const { return earliest_; }

  struct Range {
    double low;
    double high;

    bool holds(double value) const { return value >= low && value <= high; }
  };

  /// The norms that can go with an allowed count.
  Range norms(int count) const {
    if (count == 0) return {0, 0};
    Disc disc;
    while (disc.steps < count && disc.radius <= 1e9) advance(disc);
    Range size{escape_radius, escape_norm + static_cast<double>(std::abs(c_))};  // one step past it
    if (disc.steps == count) {
      size = {std::fmax(size.low, disc.size - disc.radius),
              std::fmin(size.high, disc.size + disc.radius)};
    }
    constexpr double slack = roundings_of_a_step * rounding_of<float>;  // a norm is kept as a float
    return {size.low * size.low * (1 - slack), size.high * size.high * (1 + slack)};
  }

 private:
  // Twice what the usual ways need, or more.
  static constexpr double roundings_of_c = 16;
  static constexpr double roundings_of_a_step = 8;

  struct Disc {
    Complex z = 0;
    double size = 0;  // |z|
    double radius = 0;
    int steps = 0;
  };

  /// (z + e)² − z² = (2z + e)·e, to which come the error of c and this step's own roundings.
  void advance(Disc& disc) const {
    const double largest = disc.size + disc.radius;
    disc.z = disc.z * disc.z + c_;
    disc.radius = (disc.size + largest) * disc.radius + c_error_ +
                  roundings_of_a_step * rounding_ * largest * largest;
    disc.size = std::sqrt(static_cast<double>(std::norm(disc.z)));
    ++disc.steps;
  }

  Complex c_;
  double c_error_ = 0;
  double rounding_;
  int limit_;
  int earliest_ = 0;  // the first step at which it can have escaped; 0 if there is none
  int latest_ = 0;    // the first step at which it must have
};
