#include "image_filters.hpp"
#include "pictures.hpp"

static void check(int width, int height, int spare = 0) {
  const Grey picture = random_picture(width, height);
  check_pitched(picture, filters::median(picture, 2), spare, median5_fast);
}

TEST_CASE("takes every width from 0 to 33") {
  check(0, 3);
  check(3, 0);
  for (int width = 1; width <= 33; ++width) check(width, 1 + (width - 1) % 5, width % 3 * 16);
}

TEST_CASE("filters a black and white picture") {
  const Grey picture = black_and_white();
  check_pitched(picture, filters::median(picture, 2), 0, median5_fast);
}

TEST_CASE("filters 4,100 x 2 pixels, and 2 x 1,031") {
  check(4100, 2);
  check(2, 1031);
}

TEST_CASE("filters 253 x 131 pixels") {
  harness::measure("large", 253 * 131);
  check(253, 131);
}

TEST_CASE("filters 32,768 x 3 pixels (large)") { check(longest_side, 3); }
TEST_CASE("filters 3 x 32,768 pixels (large)") { check(3, longest_side); }
