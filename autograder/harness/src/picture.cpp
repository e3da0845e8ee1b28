#include "gpulab/harness/picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>

#include "current_case.hpp"
#include "display.hpp"

namespace harness {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::array channels_of_colour = {&Colour::r, &Colour::g, &Colour::b};

/// How far the furthest channel lies outside the pixel's range. Infinite for NaN.
double excess(const Colour& colour, const Reference& expected, int x, int y) {
  double most = 0;
  for (const auto channel : channels_of_colour) {
    const double value = colour.*channel;
    if (!std::isfinite(value)) return infinity;
    most = std::max(
        {most, expected.low.at(x, y).*channel - value, value - expected.high.at(x, y).*channel});
  }
  return most;
}

struct Difference {
  std::size_t pixels = 0;
  double worst = 0;
  int x = 0;  // of the worst
  int y = 0;
};

using Lookup = std::function<Colour(int x, int y)>;

Difference difference_of(const Lookup& actual, const Reference& expected, double tolerance) {
  Difference found;
  for (int y = 0; y < expected.ideal.height; ++y) {
    for (int x = 0; x < expected.ideal.width; ++x) {
      const double off = excess(actual(x, y), expected, x, y);
      if (off <= tolerance) continue;
      ++found.pixels;
      if (off > found.worst) found = {found.pixels, off, x, y};
    }
  }
  return found;
}

/// Pixels beyond an edge repeat it.
Lookup moved(const Picture& picture, int right, int down) {
  return [&picture, right, down](int x, int y) {
    return picture.at(std::clamp(x + right, 0, picture.width - 1),
                      std::clamp(y + down, 0, picture.height - 1));
  };
}

std::string colour_text(const Colour& colour, int channels) {
  std::string text;
  for (int i = 0; i < std::min(channels, 3); ++i) {
    std::array<char, 32> number{};
    std::snprintf(number.data(), number.size(), "%.3g", colour.*channels_of_colour[i]);
    text += (i > 0 ? ", " : "") + std::string(number.data());
  }
  return channels == 1 ? text : '(' + text + ')';
}

bool is_blank(const Picture& picture) {
  const Colour& first = picture.pixels.front();
  return std::all_of(picture.pixels.begin(), picture.pixels.end(), [&](const Colour& each) {
    return each.r == first.r && each.g == first.g && each.b == first.b;
  });
}

/// The mistake that explains nearly all of the `wrong` pixels, if one does.
std::string recognise(const Picture& actual, const Reference& expected,
                      const PictureOptions& options, std::size_t wrong) {
  const auto explains = [&](const Lookup& picture, const Reference& reference) {
    return difference_of(picture, reference, options.tolerance).pixels * 10 < wrong;
  };
  const Lookup as_it_is = moved(actual, 0, 0);
  for (const Suspect& suspect : options.suspects) {
    if (explains(as_it_is, suspect.picture())) return suspect.advice;
  }
  if (is_blank(actual) && !is_blank(expected.ideal)) {
    return "The whole picture is " + colour_text(actual.pixels.front(), actual.given_channels) +
           ", as if nothing had been drawn.";
  }
  const int right = actual.width - 1;
  const int bottom = actual.height - 1;
  const std::vector<std::pair<const char*, Lookup>> changes = {
      {"It is upside down.", [&](int x, int y) { return actual.at(x, bottom - y); }},
      {"Left and right are swapped.", [&](int x, int y) { return actual.at(right - x, y); }},
      {"It is rotated by 180 degrees.",
       [&](int x, int y) { return actual.at(right - x, bottom - y); }},
      {"Red and blue are swapped.",
       [&](int x, int y) {
         const Colour& colour = actual.at(x, y);
         return Colour{colour.b, colour.g, colour.r};
       }},
      {"It lies one pixel too far right.", moved(actual, 1, 0)},
      {"It lies one pixel too far left.", moved(actual, -1, 0)},
      {"It lies one pixel too low.", moved(actual, 0, 1)},
      {"It lies one pixel too high.", moved(actual, 0, -1)}};
  for (const auto& [advice, changed] : changes) {
    if (explains(changed, expected)) return advice;
  }
  return "";
}

/// Saves every n-th pixel of a large picture, since an attachment may have 1 MiB.
void save(const char* name, int width, int height, const Lookup& colour_at, PngWriter write_png) {
  constexpr int most_pixels = 300'000;
  int step = 1;
  const auto kept = [&step](int side) { return (side + step - 1) / step; };
  while (1LL * kept(width) * kept(height) > most_pixels) ++step;
  std::vector<unsigned char> bytes;
  for (int y = 0; y < height; y += step) {
    for (int x = 0; x < width; x += step) {
      Colour colour = colour_at(x, y);
      if (std::isnan(colour.r + colour.g + colour.b)) colour = {1, 0, 1};
      for (const auto channel : channels_of_colour) {
        bytes.push_back(std::lround(255 * std::clamp(colour.*channel, 0.0, 1.0)));
      }
    }
  }
  if (!bytes.empty()) write_png(name, kept(width), kept(height), bytes.data());
}

void require_same_size(const Picture& actual, const Picture& ideal) {
  if (actual.width == ideal.width && actual.height == ideal.height) return;
  const auto size = [](const Picture& picture) {
    return std::to_string(picture.width) + " x " + std::to_string(picture.height);
  };
  fail({"wrong-result", "the picture is " + size(actual) + " pixels, and not " + size(ideal)});
}

}  // namespace

Picture::Picture(int width, int height)
    : width(width), height(height), pixels(static_cast<std::size_t>(width) * height) {}

Picture::Picture(const gpulab::Image& image) : Picture(image.width, image.height) {
  std::transform(image.pixels.begin(), image.pixels.end(), pixels.begin(), [](gpulab::Pixel pixel) {
    return Colour{pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0};
  });
}

Picture::Picture(int width, int height, const std::vector<float>& values, int channels, Rows rows)
    : Picture(width, height) {
  if (channels < 1 || channels > 4 || values.size() != pixels.size() * channels) {
    give_up("the test's picture does not have as many values as its size says");
  }
  given_channels = channels;
  given_rows = rows;
  const float* next = values.data();
  for (int row = 0; row < height; ++row) {
    for (int x = 0; x < width; ++x, next += channels) {
      at(x, rows == Rows::from_top ? row : height - 1 - row) =
          channels == 1 ? Colour{next[0], next[0], next[0]}
                        : Colour{next[0], next[1], channels > 2 ? next[2] : 0};
    }
  }
}

Reference Reference::sampled(int width, int height, double slack,
                             const std::function<Colour(double x, double y)>& colour_at) {
  Reference reference(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      reference.set(x, y, colour_at(x + 0.5, y + 0.5));
      for (int corner = 0; corner < 4 && slack > 0; ++corner) {
        reference.allow(x, y,
                        colour_at(x + 0.5 + (corner % 2 == 0 ? slack : -slack),
                                  y + 0.5 + (corner / 2 == 0 ? slack : -slack)));
      }
    }
  }
  return reference;
}

void Reference::set(int x, int y, Colour colour) {
  ideal.at(x, y) = low.at(x, y) = high.at(x, y) = colour;
}

void Reference::allow(int x, int y, Colour colour) {
  for (const auto channel : channels_of_colour) {
    low.at(x, y).*channel = std::min(low.at(x, y).*channel, colour.*channel);
    high.at(x, y).*channel = std::max(high.at(x, y).*channel, colour.*channel);
  }
}

void Reference::allow_any(int x, int y) {
  low.at(x, y) = {-infinity, -infinity, -infinity};
  high.at(x, y) = {infinity, infinity, infinity};
}

void leave_pictures(const Picture& actual, const Reference& expected, const PictureOptions& options,
                    PngWriter write_png) {
  require_same_size(actual, expected.ideal);
  const double range = options.white - options.black;
  const auto shown = [&](const Picture& picture, int x, int y) {
    Colour colour = picture.at(x, y);
    for (const auto channel : channels_of_colour) {
      colour.*channel = (colour.*channel - options.black) / range;
    }
    return colour;
  };
  // Wrong pixels run from red to yellow, over a dim copy of the picture.
  const auto difference = [&](int x, int y) {
    const double off = excess(actual.at(x, y), expected, x, y);
    if (off > options.tolerance) return Colour{1, std::min(2 * off / range, 1.0), 0};
    const Colour ideal = shown(expected.ideal, x, y);
    const double grey = std::clamp((ideal.r + ideal.g + ideal.b) / 3, 0.0, 1.0) / 3;
    return Colour{grey, grey, grey};
  };
  const Lookup right = [&](int x, int y) { return shown(expected.ideal, x, y); };
  const Lookup drawn = [&](int x, int y) { return shown(actual, x, y); };
  save("expected.png", actual.width, actual.height, right, write_png);
  save("actual.png", actual.width, actual.height, drawn, write_png);
  save("difference.png", actual.width, actual.height, difference, write_png);
}

void expect_picture(const Picture& actual, const Reference& expected, const PictureOptions& options,
                    PngWriter write_png) {
  ++current_case().record.assertions;
  require_same_size(actual, expected.ideal);
  const Difference wrong = difference_of(moved(actual, 0, 0), expected, options.tolerance);
  if (wrong.pixels <= options.strays && wrong.worst < infinity) return;

  leave_pictures(actual, expected, options, write_png);
  Failure failure{"wrong-result", count_text(wrong.pixels) + " of " +
                                      count_text(actual.pixels.size()) + " pixels " +
                                      (wrong.pixels == 1 ? "is" : "are") + " wrong"};
  const std::string row = actual.given_rows == Rows::from_top
                              ? std::to_string(wrong.y) + " from the top"
                              : std::to_string(actual.height - 1 - wrong.y) + " from the bottom";
  const auto worst_of = [&](const Picture& picture) {
    return colour_text(picture.at(wrong.x, wrong.y), actual.given_channels);
  };
  failure.details.push_back("The worst is in column " + std::to_string(wrong.x) + ", row " + row +
                            ": " + worst_of(actual) + " instead of " + worst_of(expected.ideal) +
                            ".");
  const std::string likeness = recognise(actual, expected, options, wrong.pixels);
  if (!likeness.empty()) failure.details.push_back(likeness);
  fail(failure);
}

}  // namespace harness
