#include "../src/variable_name.hpp"

#include <doctest/doctest.h>

namespace {

/// `marked` has an @ before the place that clang gives for the write.
void check_target(std::string marked, const std::string& name, bool is_updated) {
  INFO(marked);
  const std::size_t mark = marked.find('@');
  const auto target =
      harness::openmp::target_of_write(marked.erase(mark, 1), static_cast<int>(mark) + 1);
  CHECK(target.name == name);
  CHECK(target.is_updated == is_updated);
}

}  // namespace

TEST_CASE("an assignment names its left side") {
  check_target("    x @= f(i);", "x", false);
  check_target("for (int i = 0; i < n; ++i) sum @+= f(i);", "sum", true);
  check_target("\tout[row * n + g(i)]@=0;", "out[row * n + g(i)]", false);
  check_target("*result @<<= 1;", "*result", true);
  check_target("rows[t].sums->all @= 1;", "rows[t].sums->all", false);
}

TEST_CASE("a new value that depends on the old is an update") {
  check_target("best @= std::max(best, x);", "best", true);
  check_target("if (x > best) best @= x;", "best", true);
  check_target("s @= scores[i];", "s", false);
}

TEST_CASE("an increment names its operand, on either side") {
  check_target("if (f(i)) @++counts[g(i)];", "counts[g(i)]", true);
  check_target("counts[g(i)]@++;", "counts[g(i)]", true);
  check_target("out[next@++] = i;", "next", true);
  check_target("while (@--left >= 0) {", "left", true);
}

TEST_CASE("a member function names its object, and another call nothing") {
  check_target("  found.@push_back(i);", "found", false);
  check_target("  lists[k]->@clear();", "lists[k]", false);
  check_target("  @std::swap(a, b);", "", false);
  check_target("@#pragma omp atomic", "", false);
  check_target("x@", "", false);
}
