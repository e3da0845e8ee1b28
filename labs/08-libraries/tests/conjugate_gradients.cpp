#include <cstdio>

#include "sparse.hpp"

/// Poisson's equation on a grid whose surroundings are held at 0. Each point conducts to its four
/// neighbours, as well as the mean of their `conductivity` and its own.
static HostMatrix poisson(int width, int height, int most_conductivity = 1) {
  const std::vector<int> conductivity = harness::random_ints(width * height, 1, most_conductivity);
  HostMatrix a{.columns = width * height};
  for (int point = 0; point < width * height; ++point) {
    const int column = point % width;
    const bool inside[] = {point >= width, column > 0, column + 1 < width,
                           point + width < a.columns};
    const int neighbours[] = {point - width, point - 1, point + 1, point + width};
    double links[4];
    for (int side = 0; side < 4; ++side) {
      links[side] =
          (conductivity[point] + conductivity[inside[side] ? neighbours[side] : point]) / 2.0;
    }
    for (int side = 0; side < 4; ++side) {
      if (side == 2) a.add(point, links[0] + links[1] + links[2] + links[3]);
      if (inside[side]) a.add(neighbours[side], -links[side]);
    }
    a.end_row();
  }
  return a;
}

struct Problem {
  HostMatrix a;
  Vector b = whole_numbers(a.rows());
  Vector guess = whole_numbers(a.rows());
  double tolerance = 0;
  int max_steps = 400;
};

struct Answer {
  Vector x;
  int steps = 0;
};

static Answer solve_on_host(const Problem& problem) {
  Answer answer{problem.guess};
  Vector r = plus(problem.b, -1, problem.a.times(answer.x));
  Vector p = r;
  while (answer.steps < problem.max_steps && length(r) > problem.tolerance * length(problem.b)) {
    const Vector q = problem.a.times(p);
    const double before = dot(r, r);
    const double alpha = before / dot(p, q);
    answer.x = plus(answer.x, alpha, p);
    r = plus(r, -alpha, q);
    p = plus(r, dot(r, r) / before, p);
    ++answer.steps;
  }
  return answer;
}

static void check(const Problem& problem) {
  const Answer expected = solve_on_host(problem);
  const MatrixInput a(problem.a);
  const harness::Input b("b", problem.b);
  const harness::InOut x("x", problem.guess, {.partly_written = expected.steps == 0});
  const LentHandles handles;

  // The host may fetch a few numbers in each step, and no more.
  int steps = -1;
  harness::run(
      [&] {
        steps = conjugate_gradients(handles.get(), a.view(), b.data(), x.data(), problem.tolerance,
                                    problem.max_steps);
      },
      {.copy_back_bytes = 1024 + 64 * std::size_t(problem.max_steps)});

  // A few steps give the same x however the sums are rounded. Over many, rounding can move the
  // end by a step or two, and what counts is the residual.
  const bool cut_short = expected.steps == problem.max_steps;
  const int slack = cut_short || expected.steps < 10 ? 0 : 2;
  if (slack == 0) {
    std::vector<harness::Expected> close;
    const double tolerance = 1e-9 * length(expected.x);
    for (const double value : expected.x) close.push_back({value, tolerance});
    harness::expect_close(x, close);
  } else {
    const double left =
        length(plus(problem.b, -1, problem.a.times(x.values()))) / length(problem.b);
    char complaint[120];
    std::snprintf(complaint, sizeof complaint,
                  "after %d steps, |b - A x| / |b| is %.3g, and the tolerance is %g", steps, left,
                  problem.tolerance);
    harness::expect(left <= 1.01 * problem.tolerance, complaint);
  }
  harness::expect(std::abs(steps - expected.steps) <= slack,
                  "it returns " + std::to_string(steps) + ", but the method takes " +
                      std::to_string(expected.steps) + " steps here");
  handles.expect_unchanged();
}

TEST_CASE("takes no step on a matrix with no rows") { check({.a = {}}); }

TEST_CASE("solves for 1 unknown in 1 step") {
  check({.a = poisson(1, 1), .b = {6}, .guess = {0}, .tolerance = 1e-8});
}

TEST_CASE("takes 1 step from zeros on a 3 by 1 grid") {
  check({.a = poisson(3, 1), .b = {1, 2, 4}, .guess = {0, 0, 0}, .max_steps = 1});
}

TEST_CASE("takes 2 steps from a guess on a 3 by 2 grid") {
  check(
      {.a = poisson(3, 2), .b = {1, 2, 4, -3, 5, 1}, .guess = {2, 0, -1, 1, 3, 1}, .max_steps = 2});
}

TEST_CASE("takes no step if the guess is right, or good enough, or if none is allowed") {
  check({.a = poisson(2, 1), .b = {0, 0}, .guess = {0, 0}, .tolerance = 1e-8});
  check({.a = poisson(2, 1), .b = {200, 700}, .guess = {100, 201}, .tolerance = 0.01});
  check({.a = poisson(2, 1), .max_steps = 0});
}

TEST_CASE("solves a 13 by 11 grid to 1e-10") { check({.a = poisson(13, 11), .tolerance = 1e-10}); }

TEST_CASE("solves a 17 by 19 grid of mixed materials to 1e-5, with a large b") {
  Problem problem{.a = poisson(17, 19, 4), .tolerance = 1e-5};
  for (double& value : problem.b) value *= 1e4;
  check(problem);
}

TEST_CASE("takes 40 steps on a 31 by 33 grid") {
  harness::measure("large", 40 * 31 * 33);
  check({.a = poisson(31, 33), .max_steps = 40});
}

TEST_CASE("takes 2 steps on a 257 by 263 grid (large)") {
  check({.a = poisson(257, 263), .max_steps = 2});
}
