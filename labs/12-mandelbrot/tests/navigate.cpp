#include "navigate.hpp"

#include <cmath>
#include <cstdio>
#include <gpulab/harness.hpp>
#include <string>

static std::string text(double number) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.15g", number);
  return digits;
}

static std::string text(Point point) { return "(" + text(point.re) + ", " + text(point.im) + ")"; }

static std::string text(const View& view) {
  return "{" + text(view.centre) + ", " + text(view.step) + ", " + std::to_string(view.width) +
         ", " + std::to_string(view.height) + "}";
}

static void expect_point(const std::string& what, Point actual, Point expected, double step) {
  harness::expect(std::hypot(actual.re - expected.re, actual.im - expected.im) <= step / 100,
                  what + " is " + text(actual) + "; expected " + text(expected));
}

static void expect_view(const std::string& call, const View& actual, const View& expected) {
  harness::expect(actual.width == expected.width && actual.height == expected.height,
                  call + " changes the width or the height");
  // A wrong step shows most at the edge.
  const double edge = std::fmax(1, std::fmax(expected.width, expected.height) / 2.0);
  harness::expect(
      std::abs(actual.step - expected.step) * edge <= expected.step / 100,
      "the step after " + call + " is " + text(actual.step) + "; expected " + text(expected.step));
  expect_point("the centre after " + call, actual.centre, expected.centre, expected.step);
}

static Point moved(const View& view, double right, double down) {
  return {view.centre.re + right * view.step, view.centre.im - down * view.step};
}

static void check_point_at(const View& view, double x, double y) {
  Point actual{};
  harness::run([&] { actual = point_at(view, x, y); });
  expect_point("point_at(" + text(view) + ", " + text(x) + ", " + text(y) + ")", actual,
               moved(view, x - 0.5 * view.width, y - 0.5 * view.height), view.step);
}

static void check_pan(const View& view, double dx, double dy) {
  View actual{};
  harness::run([&] { actual = pan(view, dx, dy); });
  expect_view("pan(" + text(view) + ", " + text(dx) + ", " + text(dy) + ")", actual,
              {moved(view, -dx, -dy), view.step, view.width, view.height});
}

static void check_zoom(const View& view, double x, double y, double factor) {
  View actual{};
  harness::run([&] { actual = zoom(view, x, y, factor); });
  const double share = 1 - 1 / factor;
  expect_view("zoom(" + text(view) + ", " + text(x) + ", " + text(y) + ", " + text(factor) + ")",
              actual,
              {moved(view, share * (x - 0.5 * view.width), share * (y - 0.5 * view.height)),
               view.step / factor, view.width, view.height});
}

static void check_fly(const View& from, const View& to, double t) {
  View actual{};
  harness::run([&] { actual = fly(from, to, t); });
  const long double step = std::pow(from.step, 1.0L - t) * std::pow(to.step, 1.0L * t);
  const long double left = from.step == to.step ? 1 - t : (step - to.step) / (from.step - to.step);
  const Point centre{static_cast<double>(to.centre.re + left * (from.centre.re - to.centre.re)),
                     static_cast<double>(to.centre.im + left * (from.centre.im - to.centre.im))};
  expect_view("fly(" + text(from) + ", " + text(to) + ", " + text(t) + ")", actual,
              {centre, static_cast<double>(step), from.width, from.height});
}

static double between(double low, double high) {
  return low + (high - low) * static_cast<double>(harness::random_bits() >> 11) * 0x1p-53;
}

static constexpr View small{{1, 2}, 0.5, 8, 4};
static constexpr View odd{{-1, 0.5}, 0.25, 5, 3};
static constexpr View empty{{1, 2}, 0.5, 0, 0};

TEST_CASE("finds the point at a position") {
  check_point_at(small, 4, 2);
  check_point_at(small, 6, 2);
  check_point_at(small, 0, 0);
  check_point_at(odd, 0.5, 0.5);
  check_point_at(empty, -1, 3);
}

TEST_CASE("drags the picture along with the mouse") {
  check_pan(small, 2, 0);
  check_pan(small, 0, 1);
  check_pan(odd, -0.5, 7);
  check_pan(empty, 1, 1);
}

TEST_CASE("keeps the point under the cursor while zooming") {
  check_zoom(small, 4, 2, 2);
  check_zoom(small, 0, 0, 2);
  check_zoom(odd, 4, 1, 0.25);
  check_zoom(odd, 4, 1, 1);
  check_zoom(empty, 1, 1, 2);
}

TEST_CASE("flies in, out and sideways") {
  const View near{{2, 1.5}, small.step / 16, small.width, small.height};
  for (const double t : {0.0, 1.0, 0.5, 0.25}) {
    check_fly(small, near, t);
    check_fly(near, small, t);
    check_fly(small, {near.centre, small.step, small.width, small.height}, t);
    check_fly(small, small, t);
    check_fly(empty, {near.centre, near.step, 0, 0}, t);
  }
}

TEST_CASE("zooms and flies by factors of a million, in and out") {
  for (const double factor : {1e6, 1e-6}) {
    check_zoom(odd, 4, 1, factor);
    check_fly(small, {odd.centre, small.step / factor, small.width, small.height}, 0.75);
  }
}

TEST_CASE("flies between steps that are tiny, or nearly equal") {
  const View from{{-0.75, 0.125}, 1e-12, 800, 600};
  check_fly(from, {moved(from, 300, 200), 1.5e-12, 800, 600}, 0.5);
  check_fly(from, {moved(from, 100'000, 0), 1.0001e-12, 800, 600}, 0.5);
}

TEST_CASE("is right to a hundredth of a pixel, with steps down to 1e-12") {
  for (int trial = 0; trial < 120; ++trial) {
    const View view{{between(-2, 1), between(-1, 1)},
                    between(4, 9) * std::pow(0.1, 3 + trial / 12),
                    harness::random_int(1, 2000),
                    harness::random_int(1, 2000)};
    check_point_at(view, between(-100, 2100), between(-100, 2100));
    check_pan(view, between(-500, 500), between(-500, 500));
    check_zoom(view, between(0, 2000), between(0, 2000), std::exp2(between(-2, 2)));
    const View whole{{between(-1, 0), between(-1, 1)}, 0.02, view.width, view.height};
    for (const double t : {0.0, between(0, 1), 1.0}) {
      check_fly(whole, view, t);
      check_fly(view, whole, t);
    }
    // Two tiny steps differ by very little, and yet are not equal.
    const View nearby{moved(view, between(100, 500), between(-500, 500)),
                      view.step * between(1.5, 4), view.width, view.height};
    check_fly(view, nearby, 0.5);
    check_fly(nearby, view, 0.25);
  }
}
