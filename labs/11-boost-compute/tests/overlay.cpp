#include <cmath>
#include <cstdio>

#include "test_pictures.hpp"

using gpulab::Image;

/// Alphas of 0 and 255 are as common as they are in real pictures.
static Image random_image(int width, int height) {
  Image image(width, height);
  image.pixels = random_picture(width * height);
  for (Pixel& pixel : image.pixels) {
    if (harness::random_int(0, 2) == 0) pixel.a = 255 * harness::random_int(0, 1);
  }
  return image;
}

/// Says what is wrong with `actual` as t over b, if anything is.
static std::string fault_in_blend(Pixel actual, Pixel t, Pixel b, double opacity) {
  const double above = opacity * t.a / 255;
  const double below = b.a / 255.0 * (1 - above);
  double expected[4] = {0, 0, 0, 255 * (above + below)};
  bool is_right = std::abs(actual.a - expected[3]) <= 0.6;
  for (int c = 0; c < 3; ++c) {
    expected[c] = above + below == 0
                      ? channel(b, c)
                      : (above * channel(t, c) + below * channel(b, c)) / (above + below);
    is_right = is_right && std::abs(channel(actual, c) - expected[c]) <= 0.6;
  }
  if (is_right) return "";
  char words[200];
  std::snprintf(words, sizeof words,
                "expected (%.1f, %.1f, %.1f, %.1f) for %s over %s at opacity %g", expected[0],
                expected[1], expected[2], expected[3], text(t).c_str(), text(b).c_str(), opacity);
  return words;
}

static std::string first_fault(const Picture& result, const Image& base, const Image& top,
                               Placement placement) {
  const auto pair = [](int first, const char* between, int second) {
    return std::to_string(first) + between + std::to_string(second);
  };
  for (int y = 0; y < base.height; ++y) {
    for (int x = 0; x < base.width; ++x) {
      const Pixel actual = result[y * base.width + x];
      const int column = x - placement.x;
      const int row = y - placement.y;
      std::string fault;
      if (column >= 0 && column < top.width && row >= 0 && row < top.height) {
        fault = fault_in_blend(actual, top.at(column, row), base.at(x, y), placement.opacity);
      } else if (actual != base.at(x, y)) {
        fault = "it is not covered, and was " + text(base.at(x, y));
      }
      if (fault.empty()) continue;
      return "with a " + pair(top.width, " x ", top.height) + " top at " +
             pair(placement.x, ",", placement.y) + " on a " + pair(base.width, " x ", base.height) +
             " base, pixel " + pair(x, ",", y) + " is " + text(actual) + "; " + fault;
    }
  }
  return "";
}

static void check(const Image& under, const Image& over, Placement placement) {
  const harness::InOut base("base", under.pixels, {.partly_read = true, .partly_written = true});
  const harness::Input top("top", over.pixels, {.partly_read = true});

  harness::run([&] {
    overlay(AsPixels(base), {under.width, under.height}, AsPixels(top), {over.width, over.height},
            placement, queue());
  });

  const std::string fault = first_fault(base.values(), under, over, placement);
  harness::expect(fault.empty(), fault);
}

static void check_random(Size base_size, Size top_size, Placement placement) {
  const Image base = random_image(base_size.width, base_size.height);
  check(base, random_image(top_size.width, top_size.height), placement);
}

TEST_CASE("leaves the base alone if nothing is covered" * doctest::test_suite("sim")) {
  check_random({0, 0}, {2, 1}, {0, 0, 1});
  check_random({2, 2}, {0, 0}, {1, 1, 1});
  check_random({2, 2}, {1, 2}, {2, 0, 1});
  check_random({2, 2}, {2, 1}, {0, -1, 1});
  check_random({2, 2}, {2, 2}, {-5, 7, 1});
}

TEST_CASE("blends 1 pixel, opaque or not" * doctest::test_suite("sim")) {
  const auto blend = [](Pixel top, Pixel base, float opacity) {
    check(Image(1, 1, base), Image(1, 1, top), {0, 0, opacity});
  };
  blend({200, 100, 0, 255}, {0, 0, 50, 255}, 1);
  blend({204, 100, 0, 51}, {0, 0, 51, 255}, 1);
  blend({200, 100, 0, 102}, {0, 0, 250, 102}, 1);
  blend({200, 100, 0, 0}, {10, 20, 30, 0}, 1);
  blend({200, 100, 0, 255}, {0, 0, 100, 255}, 0.25f);
  blend({200, 100, 0, 255}, {10, 20, 30, 0}, 0);
  blend({200, 100, 0, 1}, {10, 20, 30, 0}, 0.25f);  // alpha is not 0, though its byte is
  blend({200, 100, 0, 255}, {10, 20, 30, 0}, 0x1p-22f);
}

TEST_CASE("places 3 x 2 pixels inside and across the edges" * doctest::test_suite("sim")) {
  check_random({7, 5}, {3, 2}, {2, 1, 1});
  check_random({7, 5}, {3, 2}, {5, 4, 0.5f});
  check_random({7, 5}, {3, 2}, {-2, -1, 0.5f});
  check_random({3, 2}, {7, 5}, {-1, -2, 0.75f});
}

TEST_CASE("moves a top across 131 x 67 pixels" * doctest::test_suite("sim")) {
  const Image base(131, 67, {10, 120, 240, 200});
  check(Image(40, 30), Image(17, 13, {250, 130, 5, 180}), {3, 4, 0.5f});
  harness::measure("again", 31 * 19);
  check(base, Image(31, 19, {5, 250, 130, 90}), {60, 21, 0.75f});
}

TEST_CASE("works again on another queue" * doctest::test_suite("sim")) {
  harness::opencl::on_two_queues([] { check_random({3, 2}, {2, 1}, {1, 1, 0.5f}); });
}

TEST_CASE("lays every alpha over every other" * doctest::test_suite("cpu gpu")) {
  Image base(256, 256), top(256, 256);
  for (int i = 0; i < 256 * 256; ++i) {
    base.pixels[i] = {0, 255, 60, static_cast<std::uint8_t>(i / 256)};
    top.pixels[i] = {255, 0, 190, static_cast<std::uint8_t>(i % 256)};
  }
  for (const float opacity : {1.0f, 0.997f}) check(base, top, {0, 0, opacity});
}

TEST_CASE("lays large, very wide and far-off pictures" * doctest::test_suite("cpu gpu")) {
  check_random({640, 427}, {517, 301}, {200, -45, 0.625f});
  check_random({70'001, 1}, {140'003, 2}, {-70'000, -1, 0.5f});
  // In 32 bits, these rows times this width are 0.
  for (const int far : {1 << 24, -(1 << 24)}) {
    check_random({256, 1}, {2, 1}, {0, far, 1});
    check_random({2, 1}, {2, 1}, {far, 0, 1});
  }
}
