// What the two escape-time tasks share. orbit.hpp says which results count as right.
#pragma once

#include <gpulab/harness.hpp>
#include <gpulab/harness/opencl.hpp>
#include <string>
#include <vector>

#include "mandelbrot.hpp"
#include "orbit.hpp"

struct Escape {
  decltype(&escape_float) function;
  double rounding;
};

struct Results {
  std::vector<int> counts;
  std::vector<float> norms;
};

/// A way to go wrong that can be told from the results.
struct Mistake {
  const char* advice;
  int added = 0;     // to each count
  double shift = 0;  // of each pixel's position, to the right and down
  bool upside_down = false;
  bool in_float = false;

  bool explains(const Results& actual, const View& view, int limit, double rounding) const {
    for (int i = 0; i < view.width * view.height; ++i) {
      const int row = upside_down ? view.height - 1 - i / view.width : i / view.width;
      const Orbit orbit(view, i % view.width + 0.5 + shift, row + 0.5 + shift, limit,
                        in_float ? rounding_of<float> : rounding);
      const int count = actual.counts[i] == 0 ? 0 : actual.counts[i] - added;
      if (!orbit.allows(count) || !orbit.norms(count).holds(actual.norms[i])) return false;
    }
    return true;
  }
};

inline constexpr Mistake usual_mistakes[] = {
    {.advice = "Float could give that, but not double: is every argument and variable a double?",
     .in_float = true},
    {.advice = "Each count is one too low: the first step, which makes z = c, is step 1.",
     .added = -1},
    {.advice = "Each count is one too high: give the step that made z escape, not the next.",
     .added = 1},
    {.advice = "The picture is upside down: rows go down, but im goes up.", .upside_down = true},
    {.advice = "The picture is half a pixel off: take the middle of a pixel, not its corner.",
     .shift = -0.5},
    {.advice = "The picture is half a pixel off: half of an odd size is not a whole number.",
     .shift = 0.5},
};

inline Results check_escape(const Escape& escape, const View& view, int limit) {
  if (escape.rounding == rounding_of<double>) harness::opencl::require_doubles();
  const int n = view.width * view.height;
  const harness::ArrayOptions picture{.columns = static_cast<std::size_t>(view.width)};
  const harness::Output<int> counts("counts", n, picture);
  const harness::Output<float> norms("norms", n, picture);
  harness::show("centre.re", view.centre.re);
  harness::show("centre.im", view.centre.im);
  harness::show("step", view.step);
  harness::show("limit", limit);

  harness::run([&] {
    escape.function(harness::opencl::queue(), view, limit, harness::opencl::buffer(counts),
                    harness::opencl::buffer(norms));
  });

  Results actual{counts.values(), norms.values()};
  std::vector<harness::Expected> right_counts;
  std::vector<harness::Expected> right_norms;
  std::string complaint;
  bool is_unsure = false;  // several counts are right, which a table of expected ones cannot show
  for (int i = 0; i < n; ++i) {
    const int column = i % view.width;
    const int row = i / view.width;
    const Orbit orbit(view, column + 0.5, row + 0.5, limit, escape.rounding);
    const bool is_allowed = orbit.allows(actual.counts[i]);
    const int count = is_allowed ? actual.counts[i] : orbit.earliest();
    const Orbit::Range range = orbit.norms(count);
    right_counts.push_back({static_cast<double>(count)});
    right_norms.push_back({(range.low + range.high) / 2, (range.high - range.low) / 2});
    if (!complaint.empty() || (is_allowed && range.holds(actual.norms[i]))) continue;

    is_unsure = !is_allowed && !orbit.is_certain();
    using std::to_string;
    const std::string is = "[" + to_string(row) + "][" + to_string(column) + "]` is ";
    complaint = is_allowed
                    ? "`norms" + is + to_string(actual.norms[i]) + "; expected " +
                          to_string(right_norms[i].value)
                    : "`counts" + is + to_string(actual.counts[i]) + "; expected " + orbit.counts();
  }
  // A few pixels could fit a mistake by chance.
  if (!complaint.empty() && n >= 30) {
    for (const Mistake& mistake : usual_mistakes) {
      harness::expect(!mistake.explains(actual, view, limit, escape.rounding),
                      complaint + ". " + mistake.advice);
    }
  }
  harness::expect(!is_unsure, complaint);
  harness::expect_close(counts, right_counts);
  harness::expect_close(norms, right_norms);
  return actual;
}

/// A view of about this step, whose centre is within a pixel of `near`. Neither is a float.
inline View random_view(Point near, double step, int width, int height) {
  const auto fraction = [] { return static_cast<double>(harness::random_bits() >> 11) * 0x1p-53; };
  return {{near.re + step * (fraction() - 0.5), near.im + step * (fraction() - 0.5)},
          step * (1 + fraction() / 8),
          width,
          height};
}

/// Three branches of the set meet here, and go on meeting at every scale.
inline constexpr Point branch_point = {-0.10109636384562216, 0.95628651080914150};

inline void check_small(const Escape& escape) {
  check_escape(escape, {{-0.25, 0.5}, 0.5, 7, 5}, 20);
}

inline void check_empty(const Escape& escape) {
  check_escape(escape, {{0, 0}, 1, 0, 0}, 10);
  check_escape(escape, {{0, 0}, 1, 0, 3}, 10);
  check_escape(escape, {{0, 0}, 1, 3, 0}, 10);
}

inline void check_limits(const Escape& escape) {
  for (const int limit : {6, 5, 4, 1}) check_escape(escape, {{1, 0}, 0.25, 1, 1}, limit);
}

inline void check_two_views(const Escape& escape) {
  check_escape(escape, random_view({-0.7, 0.2}, 0.09, 33, 17), 24);
  check_escape(escape, random_view(branch_point, 1e-3, 6, 10), 60);
}

/// These lie in the narrow gaps beside the cardioid and its largest bulb, so a short cut for points
/// inside those must not reach them.
inline void check_gaps(const Escape& escape) {
  check_escape(escape, {{-0.75, 0.0625}, 0.015625, 1, 7}, 400);
  check_escape(escape, {{-1.25, 0.046875}, 0.015625, 1, 3}, 400);
  check_escape(escape, {{0.2505, 0}, 0.0004, 3, 1}, 400);
}

/// Even these take two steps or more to escape.
inline void check_far(const Escape& escape) {
  check_escape(escape, {{2, -1}, 5, 5, 3}, 10);
  check_escape(escape, {{0, 0}, 140, 3, 3}, 10);
}

/// No pixel here is in the set, so no short cut changes how many steps are needed.
inline void check_measured(const Escape& escape) {
  const View view{{0.003, 1.002}, 0.004, 40, 30};
  constexpr int limit = 256;
  std::size_t steps = 0;
  for (int row = 0; row < view.height; ++row) {
    for (int column = 0; column < view.width; ++column) {
      steps += Orbit(view, column + 0.5, row + 0.5, limit, escape.rounding).earliest();
    }
  }
  harness::measure("picture", steps);
  check_escape(escape, view, limit);
}

inline void check_large(const Escape& escape) {
  check_escape(escape, random_view({-0.7, 0.1}, 0.02, 131, 97), 100);
  check_escape(escape, random_view({0, 0}, 0.1, 331, 211), 10);
  check_escape(escape, random_view({-0.7, 0.3}, 0.003, 1031, 2), 50);
  check_escape(escape, random_view({0.3, 0.1}, 0.003, 1, 1031), 50);
  check_escape(escape, random_view({-0.745, 0.13}, 3e-4, 48, 32), 500);
  // Orbits creep through the cusp at 1/4: these take thousands of steps, or never leave.
  check_escape(escape, {{0.25, 0}, 0x1p-22, 8, 1}, 16'384);
  check_escape(escape, {{0.25005, 0}, 1e-5, 3, 1}, 16'384);
}

/// For a small y, c = -3/4 + y i escapes after about pi / y steps. In float, the class Orbit would
/// allow a count of 0 here. But random errors of up to four roundings in each step gave 1,612 or
/// 1,613 in all of 20,000 tries.
inline void check_long_orbit(const Escape& escape) {
  const int count = check_escape(escape, {{-0.75, 0x1p-9}, 0x1p-9, 1, 1}, 16'384).counts[0];
  harness::expect(count >= 1600 && count <= 1625,
                  "the count for c = -0.75 + i / 512 is " + std::to_string(count) +
                      "; expected about 1612. Does the loop end before `limit`?");
}
