// What the tests of all tasks share.
#pragma once

#include <cstdint>
#include <gpulab/harness.hpp>
#include <gpulab/harness/filters.hpp>
#include <vector>

namespace filters = harness::filters;
using filters::Grey;

/// Patches of faint, middling and wild noise, some dark and some bright. Pure noise would make
/// Sobel give 255 nearly everywhere, and a wide blur 128.
inline Grey random_picture(int width, int height) {
  constexpr int patch = 11;
  const std::vector<int> bases = harness::random_ints(width / patch + height / patch + 1, -20, 275);
  return filters::make_grey(width, height, [&](int x, int y) {
    const int kind = (x / patch + 2 * (y / patch)) % 3;
    if (kind == 1) return harness::random_int(0, 255);
    if (x < patch && y < patch) return harness::random_int(100, 140);
    const int noise = kind == 0 ? 25 : 3;
    return bases[x / patch + y / patch] + harness::random_int(-noise, noise);
  });
}

/// Black, white and a mix of the two, each wider than any window.
inline Grey black_and_white() {
  return filters::make_grey(
      33, 5, [](int x, int) { return 255 * (x < 22 ? x / 11 : harness::random_int(0, 1)); });
}

/// The longest side that the contracts allow.
inline constexpr int longest_side = 32'768;

/// `filter(in, out, width, height)` must turn the picture into `expected`.
template <typename Filter>
void check_filter(const Grey& picture, const Grey& expected, Filter filter) {
  const std::size_t columns = picture.width;
  const harness::Input in("in", picture.pixels, {.columns = columns, .like_result = true});
  const harness::Output<std::uint8_t> out("out", picture.pixels.size(), {.columns = columns});

  harness::run([&] { filter(in.data(), out.data(), picture.width, picture.height); });

  harness::expect_equal(out, expected.pixels);
}

/// The same for `filter(in, out, width, height, pitch)`. Each row has `spare` more bytes of
/// padding than it needs.
template <typename Filter>
void check_pitched(const Grey& picture, const Grey& expected, int spare, Filter filter) {
  const int pitch = (picture.width + 15) / 16 * 16 + spare;
  const Grey padded = filters::make_grey(pitch, picture.height, [&](int x, int y) {
    return x < picture.width ? picture.at(x, y) : harness::random_int(0, 1) * 255;
  });
  const std::size_t columns = pitch;
  const harness::Input in("in", padded.pixels,
                          {.columns = columns, .partly_read = true, .like_result = true});
  const harness::Output<std::uint8_t> out("out", padded.pixels.size(),
                                          {.columns = columns, .partly_written = true});
  harness::show("width", picture.width);
  harness::show("pitch", pitch);

  harness::run([&] { filter(in.data(), out.data(), picture.width, picture.height, pitch); });

  // Whatever is in the padding is right.
  std::vector<harness::Expected> wanted(out.size(), {0, 255});
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) wanted[y * pitch + x] = {1.0 * expected.at(x, y)};
  }
  harness::expect_close(out, wanted);
}
