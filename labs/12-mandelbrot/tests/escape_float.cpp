#include "check_escape.hpp"

static constexpr Escape task{escape_float, rounding_of<float>};
static const doctest::test_suite watched("sim");
static const doctest::test_suite at_full_speed("cpu gpu");

TEST_CASE("draws 7 x 5 pixels" * watched) { check_small(task); }
TEST_CASE("does nothing for an empty view" * watched) { check_empty(task); }
TEST_CASE("counts an escape at the limit, and none after it" * watched) { check_limits(task); }
TEST_CASE("draws 33 x 17 pixels, and then 6 x 10 others" * watched) { check_two_views(task); }
TEST_CASE("draws points just outside the cardioid and the bulb" * watched) { check_gaps(task); }
TEST_CASE("draws points far from the set" * watched) { check_far(task); }

TEST_CASE("draws 40 x 30 pixels" * watched) { check_measured(task); }

TEST_CASE("works again on another queue" * watched) {
  harness::opencl::on_two_queues([] { check_small(task); });
}

TEST_CASE("draws larger views, with limits up to 16,384" * at_full_speed) { check_large(task); }
TEST_CASE("follows an orbit for 1,612 steps" * at_full_speed) { check_long_orbit(task); }
