#include "check_scaled.hpp"
#include "fixture.hpp"

TEST_CASE("negates 5 values") { check_scaled(negate, -1, 5); }
TEST_CASE("negates 77 values (large)") { check_scaled(negate, -1, 77); }
