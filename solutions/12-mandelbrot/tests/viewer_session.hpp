// `gpulab view 12` on a screen of its own, and what its pictures should be.
#pragma once

#include <doctest/doctest.h>

#include <cstdio>
#include <string>
#include <vector>

#include "desktop/desktop.hpp"
#include "tests/orbit.hpp"
#include "tests/shade.hpp"
#include "viewer/palette.hpp"

using Args = std::vector<std::string>;

/// What `c` prints, and the window's size.
struct Place {
  Point centre = {-0.7, 0};
  double zoom = 1;
  int limit = 64;
  int width = 320;
  int height = 240;

  View view() const { return {centre, 2.5 / zoom / std::min(width, height), width, height}; }

  Point at(double x, double y) const {
    const std::complex<double> c(Orbit::point(view(), x, y));
    return {c.real(), c.imag()};
  }

  Place with_point(Point point, double x, double y) const {
    Place moved = *this;
    moved.centre = {centre.re + point.re - at(x, y).re, centre.im + point.im - at(x, y).im};
    return moved;
  }

  Place zoomed(double factor, double x, double y) const {
    Place scaled = *this;
    scaled.zoom *= factor;
    return scaled.with_point(at(x, y), x, y);
  }

  /// Whether a lattice of pixels, right of the buttons, has the colours of this place.
  bool is_shown_by(const gpulab::Image& picture, double rounding = rounding_of<float>) const {
    if (picture.width != width || picture.height != height) return false;
    int judged = 0;
    for (int y = 0; y < height; y += 13) {
      for (int x = width - 1; x > width / 4; x -= 13) {
        const Orbit orbit(view(), x + 0.5, y + 0.5, limit, rounding);
        const auto [low, high] = orbit.norms(orbit.earliest());
        if (!orbit.is_certain() || high > 2 * low) continue;
        Shade right = shade(orbit.earliest(), (low + high) / 2, palette_colours, palette_density);
        right.tolerance += 1;
        if (!right.allows(&picture.at(x, y).r)) return false;
        ++judged;
      }
    }
    return judged >= 50;
  }
};

inline gpulab::tool::Command view_command(const std::filesystem::path& folder,
                                          gpulab::tool::Environment environment,
                                          const Args& options, const Args& work = {"--solution"}) {
  Args words = {TOOL, "view", "12"};
  words.insert(words.end(), work.begin(), work.end());
  words.insert(words.end(), {"--", "--width", "320", "--height", "240", "--iterations", "64"});
  words.insert(words.end(), options.begin(), options.end());
  environment["GPULAB_COURSE_DIR"] = COURSE;
  return {words, folder, environment};
}

struct SessionOptions {
  Args options = {};
  Args work = {"--solution"};
  int dots_per_inch = 96;
  bool has_double = true;
};

class Session {
 public:
  explicit Session(const SessionOptions& how = {})
      : desktop({.dots_per_inch = how.dots_per_inch}),
        program(view_command(folder.path(), environment(how), how.options, how.work)),
        window(desktop, program, "Mandelbrot") {}

  /// Events are handled in order, so this comes after all that was sent before it.
  Place ask() {
    window.press({"c"});
    const std::string line = program.next_line("Centre ");
    Place place;
    REQUIRE(std::sscanf(line.c_str() + line.find("--re"),
                        "--re %lf --im %lf --zoom %lf --iterations %d", &place.centre.re,
                        &place.centre.im, &place.zoom, &place.limit) == 4);
    return place;
  }

  /// The viewer must say that it is there, and show it.
  void expect(const Place& place, double rounding = rounding_of<float>) {
    const Place said = ask();
    REQUIRE(std::abs(said.centre.re - place.centre.re) < place.view().step / 100);
    REQUIRE(std::abs(said.centre.im - place.centre.im) < place.view().step / 100);
    REQUIRE(said.zoom == doctest::Approx(place.zoom));
    REQUIRE(said.limit == place.limit);
    window.wait_for_picture([&](const auto& shown) { return place.is_shown_by(shown, rounding); },
                            "the place that it names");
  }

  gpulab::tool::TemporaryFolder folder;
  gpulab::desktop::Desktop desktop;
  gpulab::desktop::Background program;
  gpulab::desktop::DrivenWindow window;

 private:
  gpulab::tool::Environment environment(const SessionOptions& how) const {
    gpulab::tool::Environment variables = desktop.environment();
    if (!how.has_double) variables["LD_PRELOAD"] = NO_DOUBLE;
    return variables;
  }
};
