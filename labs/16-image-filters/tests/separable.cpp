#include "image_filters.hpp"
#include "pictures.hpp"

static void check_gaussian(const Grey& picture, int radius) {
  harness::show("radius", radius);
  check_filter(
      picture, filters::gaussian(picture, radius),
      [&](auto in, auto out, int width, int height) { gaussian(in, out, width, height, radius); });
}

static void check_sobel(const Grey& picture) {
  check_filter(picture, filters::sobel(picture), sobel);
}

TEST_CASE("gaussian takes an empty picture, and 1 x 1 pixels") {
  check_gaussian(random_picture(0, 3), 1);
  check_gaussian(random_picture(3, 0), 2);
  check_gaussian(random_picture(1, 1), 1);
}

TEST_CASE("gaussian blurs 5 x 4 pixels with each radius") {
  for (int radius = 1; radius <= max_radius; ++radius) check_gaussian(random_picture(5, 4), radius);
}

TEST_CASE("gaussian rounds halves upwards") { check_gaussian({4, 1, {2, 0, 0, 6}}, 1); }

TEST_CASE("gaussian keeps a white picture white") {
  check_gaussian(filters::make_grey(3, 3, [](int, int) { return 255; }), max_radius);
}

TEST_CASE("gaussian blurs 65 x 33, 63 x 31 and 64 x 32 pixels") {
  check_gaussian(random_picture(65, 33), 1);
  check_gaussian(random_picture(63, 31), 2);
  check_gaussian(random_picture(64, 32), 3);
}

TEST_CASE("gaussian blurs 1,031 x 2 pixels, and 2 x 1,031") {
  check_gaussian(random_picture(1031, 2), 1);
  check_gaussian(random_picture(2, 1031), 1);
}

TEST_CASE("gaussian blurs 191 x 127 pixels with radius 4") {
  harness::measure("gaussian", 191 * 127);
  check_gaussian(random_picture(191, 127), 4);
}

TEST_CASE("sobel takes an empty picture, 1 x 1 pixels and 5 x 4") {
  check_sobel(random_picture(0, 3));
  check_sobel(random_picture(3, 0));
  check_sobel(random_picture(1, 1));
  check_sobel(random_picture(5, 4));
}

TEST_CASE("sobel finds the edges in 65 x 33, 1,031 x 2 and 2 x 1,031 pixels") {
  check_sobel(random_picture(65, 33));
  check_sobel(random_picture(1031, 2));
  check_sobel(random_picture(2, 1031));
}

TEST_CASE("sobel finds the edges in 191 x 127 pixels") {
  harness::measure("sobel", 191 * 127);
  check_sobel(random_picture(191, 127));
}

TEST_CASE("both filter a black and white picture") {
  check_gaussian(black_and_white(), max_radius);
  check_sobel(black_and_white());
}

TEST_CASE("gaussian blurs 32,768 x 3 pixels, and 3 x 32,768 (large)") {
  check_gaussian(random_picture(longest_side, 3), 1);
  check_gaussian(random_picture(3, longest_side), 1);
}

TEST_CASE("sobel finds the edges in 32,768 x 3 pixels, and 3 x 32,768 (large)") {
  check_sobel(random_picture(longest_side, 3));
  check_sobel(random_picture(3, longest_side));
}
