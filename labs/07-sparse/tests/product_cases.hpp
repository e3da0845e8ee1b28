// The cases that every product must pass. A test file defines check() and includes this ahead of
// its own cases.
#pragma once

#include <cfloat>
#include "matrices.hpp"

static void check(const Problem& problem);

TEST_CASE("takes a matrix with no rows, and gives zeros for one with no entries") {
  check(Problem({}, 0));
  check(Problem({0, 0, 0}, 4));
}

TEST_CASE("multiplies 1 x 1") { check(Problem({1}, 1)); }
TEST_CASE("multiplies 4 x 6 with an empty row") { check(Problem({2, 0, 3, 1}, 6)); }

TEST_CASE("multiplies 2 x 4 with entries whose value is 0") {
  Problem problem({3, 2}, 4);
  problem.values[1] = problem.values[3] = 0;
  check(problem);
}

TEST_CASE("multiplies 3 x 1 with the largest floats") {
  Problem problem({1, 1, 1}, 1);
  problem.values = {FLT_MAX, -1, -FLT_MAX};
  problem.x = {1};
  check(problem);
  problem.values = {1, 0, -1};
  problem.x = {-FLT_MAX};
  check(problem);
}

TEST_CASE("multiplies 21 x 101 with rows of 0 to 65 entries") {
  check(Problem(around_powers_of_two(64), 101));
}

TEST_CASE("multiplies 257 x 7 with empty rows at both ends, and then 3 x 9") {
  check(Problem(empty_at_both_ends(257), 7));
  check(Problem({9, 1, 4}, 9));
}

TEST_CASE("multiplies 256 x 211 with fractions") {
  check(Problem(harness::random_ints(256, 1, 20), 211, Columns::scattered, Numbers::fractions));
}
