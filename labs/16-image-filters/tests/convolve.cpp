#include <gpulab/buffer.hpp>
#include <numeric>

#include "image_filters.hpp"
#include "pictures.hpp"

static void check(const Grey& picture, int radius, const std::vector<int>& weights, int divisor) {
  // Failures show this copy. The task gets the vector, which its host code is free to read.
  const harness::Input shown(
      "weights", weights,
      {.columns = std::size_t(2 * radius + 1), .where = harness::Where::host, .partly_read = true});
  harness::show("radius", radius);
  harness::show("divisor", divisor);
  check_filter(picture, filters::convolve(picture, radius, weights, divisor),
               [&](auto in, auto out, int width, int height) {
                 convolve(in, out, width, height, weights.data(), radius, divisor);
               });
}

/// No weight is zero, they have no symmetry, and they keep the picture about as bright as it is.
static void check(int width, int height, int radius) {
  const int side = 2 * radius + 1;
  std::vector<int> weights = harness::random_ints(side * side, 1, 9);
  if (radius > 0) weights[1] = -weights[1];
  const int sum = std::accumulate(weights.begin(), weights.end(), 0);
  check(random_picture(width, height), radius, weights, std::max(sum, 0) + 1);
}

TEST_CASE("does nothing to an empty picture") {
  check(0, 3, 0);
  check(3, 0, 0);
}

TEST_CASE("filters 1 x 1 pixels") { check(1, 1, 1); }
TEST_CASE("filters 4 x 3 pixels with 3 x 3 weights") { check(4, 3, 1); }

// The simulator knows where pinned memory ends, and so sees a copy that takes too much.
TEST_CASE("reads only 9 weights for a radius of 1") {
  const std::vector<int> weights = harness::random_ints(9, 1, 9);
  const gpulab::PinnedBuffer<int> pinned(weights);
  const Grey picture = random_picture(4, 3);
  check_filter(picture, filters::convolve(picture, 1, weights, 45),
               [&](auto in, auto out, int width, int height) {
                 convolve(in, out, width, height, pinned.data(), 1, 45);
               });
}

TEST_CASE("rounds halves upwards, with a single weight") {
  check({6, 1, {0, 1, 2, 3, 5, 255}}, 0, {1}, 2);
  check({6, 1, {0, 1, 2, 3, 5, 255}}, 0, {2}, 3);
}

TEST_CASE("clamps the result to 0..255") {
  check({3, 2, {10, 200, 30, 250, 90, 120}}, 1, {-1, -1, -1, -1, 9, -1, -1, -1, -1}, 1);
}

TEST_CASE("takes the largest weights and divisor, on black and white") {
  check(black_and_white(), 4, std::vector<int>(81, 10'000), 1 << 20);
  check(black_and_white(), 4, std::vector<int>(81, 10'000), 1);
  check(black_and_white(), 4, std::vector<int>(81, -10'000), 1);
}

TEST_CASE("filters 3 x 2 pixels with 9 x 9 weights") { check(3, 2, 4); }

TEST_CASE("filters 33 x 17 pixels with each radius in turn") {
  for (int radius = max_radius; radius >= 0; --radius) check(33, 17, radius);
  check(33, 17, 0);
}

TEST_CASE("sums large weights exactly, on 31 x 32 pixels") {
  std::vector<int> weights = harness::random_ints(81, 9000, 10'000);
  for (int i = 0; i < 40; ++i) weights[80 - i] = -weights[i];
  weights[40] = 1000;
  check(filters::make_grey(31, 32, [](int, int) { return harness::random_int(250, 251); }), 4,
        weights, 2001);
}

TEST_CASE("rounds 201.4999995 down, which a float cannot tell from 201.5") {
  check({1, 1, {255}}, 4, std::vector<int>(81, 9994), 1'024'447);
}

TEST_CASE("filters 1,031 x 2 pixels, and 2 x 1,031") {
  check(1031, 2, 1);
  check(2, 1031, 1);
}

TEST_CASE("filters 203 x 131 pixels with 5 x 5 weights") {
  harness::measure("large", 203 * 131);
  check(203, 131, 2);
}

TEST_CASE("filters 32,768 x 3 pixels, and 3 x 32,768 (large)") {
  check(longest_side, 3, 1);
  check(3, longest_side, 1);
}

TEST_CASE("filters 1,023 x 17,407 pixels with a single weight (large)") {
  harness::try_ends_first();
  // Like harness::large_size, the product is one more than a multiple of 1,024, and above 2^24.
  constexpr int width = 1023;
  constexpr int height = 17'407;
  const auto level = [](int i) { return i % 127; };
  const harness::LargeArray<std::uint8_t> in("in", width * height, level);
  const harness::LargeArray<std::uint8_t> out("out", width * height, {.columns = width});
  const int weight = 2;
  harness::run([&] { convolve(in.data(), out.data(), width, height, &weight, 0, 1); });
  out.expect_equal([&](int i) { return weight * level(i); });
}
