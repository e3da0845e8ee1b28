#include "image_filters.hpp"
#include "pictures.hpp"

static Grey expected(Filter filter, const Grey& picture) {
  if (filter == Filter::gaussian) return filters::gaussian(picture);
  if (filter == Filter::sobel) return filters::sobel(picture);
  if (filter == Filter::median) return filters::median(picture);
  return filter == Filter::erode ? filters::erode(picture) : filters::dilate(picture);
}

static void check(Filter filter, int width, int height, int rows_per_thread = 8, int spare = 0) {
  const Grey picture = random_picture(width, height);
  harness::show("rows_per_thread", rows_per_thread);
  check_pitched(picture, expected(filter, picture), spare,
                [&](auto... arguments) { filter_fast(filter, arguments..., rows_per_thread); });
}

/// The picture's right edge falls on every place in a run of 16 pixels, and the pitch varies.
static void check_edges(Filter filter) {
  check(filter, 0, 3);
  check(filter, 3, 0);
  check(filter, 1, 1);
  for (int width = 2; width <= 33; ++width) check(filter, width, 3, 8, width % 3 * 16);
}

static void check_measured(Filter filter) {
  harness::measure("strips of 8 rows", 1021 * 67);
  check(filter, 1021, 67);
}

TEST_CASE("gaussian takes every width from 0 to 33") { check_edges(Filter::gaussian); }
TEST_CASE("sobel takes every width from 0 to 33") { check_edges(Filter::sobel); }
TEST_CASE("median takes every width from 0 to 33") { check_edges(Filter::median); }
TEST_CASE("erode takes every width from 0 to 33") { check_edges(Filter::erode); }
TEST_CASE("dilate takes every width from 0 to 33") { check_edges(Filter::dilate); }

TEST_CASE("all five filter a black and white picture") {
  const Grey picture = black_and_white();
  for (const Filter filter :
       {Filter::gaussian, Filter::sobel, Filter::median, Filter::erode, Filter::dilate}) {
    check_pitched(picture, expected(filter, picture), 0,
                  [&](auto... arguments) { filter_fast(filter, arguments...); });
  }
}

TEST_CASE("gaussian blurs 35 x 37 pixels in strips of 1 to 1,024 rows") {
  for (const int rows : {1, 2, 3, 5, 36, 37, 1024}) check(Filter::gaussian, 35, 37, rows);
}

TEST_CASE("median filters 16,400 x 2 pixels, and 2 x 1,031") {
  check(Filter::median, 16'400, 2, 8, 48);
  check(Filter::median, 2, 1031, 1);
}

TEST_CASE("gaussian blurs 256 x 128 pixels in strips of 64 rows") {
  harness::measure("strips of 64 rows", 256 * 128);
  check(Filter::gaussian, 256, 128, 64);
}

TEST_CASE("gaussian blurs 256 x 128 pixels in strips of 2 rows") {
  harness::measure("strips of 2 rows", 256 * 128);
  check(Filter::gaussian, 256, 128, 2);
}

TEST_CASE("gaussian blurs 1,021 x 67 pixels") { check_measured(Filter::gaussian); }
TEST_CASE("sobel filters 1,021 x 67 pixels") { check_measured(Filter::sobel); }
TEST_CASE("median filters 1,021 x 67 pixels") { check_measured(Filter::median); }
TEST_CASE("erode filters 1,021 x 67 pixels") { check_measured(Filter::erode); }
TEST_CASE("dilate filters 1,021 x 67 pixels") { check_measured(Filter::dilate); }

TEST_CASE("gaussian blurs 32,768 x 3 pixels, and 3 x 32,768 in strips of 1 row (large)") {
  check(Filter::gaussian, longest_side, 3);
  check(Filter::gaussian, 3, longest_side, 1);
}
