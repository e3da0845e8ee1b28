#include "grading/budgets.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"

namespace gpulab::tool {
namespace {

Budget ratio(std::optional<double> min, std::optional<double> max) {
  return {.name = "a per b", .points = 10, .count = {"a"}, .per = {"b"}, .min = min, .max = max};
}

Section section(const char* name, std::uint64_t a, std::uint64_t b) {
  return {name, {{"a", a}, {"b", b}}};
}

TEST_CASE("limits are inclusive, and the worst section decides") {
  const std::vector<Section> sections = {section("x", 4, 2), section("y", 8, 2),
                                         section("z", 6, 2)};
  CHECK(assess_budget(ratio(2, 4), sections).met);
  CHECK(assess_budget(ratio({}, 3), sections).section == "y");
  CHECK_FALSE(assess_budget(ratio({}, 3), sections).met);
  CHECK(assess_budget(ratio(3, {}), sections).section == "x");
  CHECK_FALSE(assess_budget(ratio(3, {}), sections).met);

  Budget one_section = ratio({}, 3);
  one_section.section = "z";
  CHECK(assess_budget(one_section, sections).met);
}

TEST_CASE("nothing per nothing is zero, and something per nothing is too much") {
  CHECK(assess_budget(ratio({}, 0), {section("x", 0, 0)}).met);
  CHECK(describe(assess_budget(ratio({}, 1e6), {section("x", 1, 0)})) ==
        "a per b: infinite, but must be at most 1000000");
}

TEST_CASE("equal limits read as one figure") {
  CHECK(describe(assess_budget(ratio(16, 16), {section("x", 1, 1)})) ==
        "a per b: 1, but must be exactly 16");
}

TEST_CASE("a budget with nothing measured is never met in silence") {
  CHECK_THROWS_AS(assess_budget(ratio({}, 1), {}), Error);
}

TEST_CASE("the line to blame is the wasteful one, not the busiest") {
  Section measured = section("x", 720, 110);
  measured.lines = {{"f.cu", 3, {{"a", 400}, {"b", 100}}}, {"f.cu", 7, {{"a", 320}, {"b", 10}}}};
  CHECK(assess_budget(ratio({}, 4.5), {measured}).costliest.value().line == 7);
  CHECK(assess_budget(ratio(16, {}), {measured}).costliest.value().line == 3);
}

TEST_CASE("a near miss is not rounded into a hit") {
  CHECK(describe(assess_budget(ratio({}, 4), {section("x", 40001, 10000)})) ==
        "a per b: 4.0001, but must be at most 4");
  CHECK(describe(assess_budget(ratio(1, 4), {section("x", 10, 3)})) ==
        "a per b: 3.33 (at least 1 and at most 4)");
}

TEST_CASE("a missed budget costs its points, and a required one the task") {
  const Task task{.name = "t", .points = 25};
  CHECK(score_for(task, {{.name = "a", .points = 10, .met = true}, {.name = "b", .points = 5}}) ==
        20);
  CHECK(score_for(task, {{.name = "a", .required = true}}) == 0);
}

}  // namespace
}  // namespace gpulab::tool
