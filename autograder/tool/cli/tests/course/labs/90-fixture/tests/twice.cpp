#include "check_scaled.hpp"
#include "fixture.hpp"

TEST_CASE("doubles no values") { check_scaled(twice, 2, 0); }
TEST_CASE("doubles 5 values") { check_scaled(twice, 2, 5); }

TEST_CASE("doubles 1,024 values") {
  harness::measure("large", 1024);
  check_scaled(twice, 2, 1024);
}
