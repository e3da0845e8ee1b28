#include "check_escape.hpp"

static constexpr Escape task{escape_double, rounding_of<double>};
static const doctest::test_suite watched("sim");
static const doctest::test_suite at_full_speed("cpu gpu");

TEST_CASE("draws 7 x 5 pixels" * watched) { check_small(task); }
TEST_CASE("does nothing for an empty view" * watched) { check_empty(task); }
TEST_CASE("counts an escape at the limit, and none after it" * watched) { check_limits(task); }
TEST_CASE("draws 33 x 17 pixels, and then 6 x 10 others" * watched) { check_two_views(task); }
TEST_CASE("draws points just outside the cardioid and the bulb" * watched) { check_gaps(task); }
TEST_CASE("draws points far from the set" * watched) { check_far(task); }

TEST_CASE("tells apart points that are 1e-12 apart" * watched) {
  check_escape(task, random_view(branch_point, 1e-12, 7, 5), 200);

  // In this wide view, the first pixel is as near to the branch point. A step or an offset that
  // has been through a float misses it by far.
  const double step = 0.3;
  check_escape(task, {{branch_point.re + 3 * step + 1e-11, branch_point.im - 2 * step}, step, 7, 5},
               200);
}

TEST_CASE("draws 40 x 30 pixels" * watched) { check_measured(task); }

TEST_CASE("works again on another queue" * watched) {
  harness::opencl::on_two_queues([] { check_small(task); });
}

TEST_CASE("draws larger views, with limits up to 16,384" * at_full_speed) {
  check_large(task);
  check_escape(task, random_view(branch_point, 1e-12, 47, 31), 300);
}
