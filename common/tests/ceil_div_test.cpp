#include "gpulab/ceil_div.hpp"

#include <doctest/doctest.h>

#include <climits>

TEST_CASE("ceil_div rounds up, and does not overflow") {
  CHECK(gpulab::ceil_div(0, 256) == 0);
  CHECK(gpulab::ceil_div(256, 256) == 1);
  CHECK(gpulab::ceil_div(257, 256U) == 2);
  CHECK(gpulab::ceil_div(INT_MAX, 256) == 1 << 23);
}
