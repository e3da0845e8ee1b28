// The rule of tests/orbit.hpp must let every honest kernel through, and no faulty one.
#include "tests/orbit.hpp"

#include <doctest/doctest.h>

#include <random>

namespace {

enum class Order { plain, fused, factored };

struct Kernel {
  Order order = Order::plain;
  double middle = 0.5;
  double upwards = 1;
  int first_step = 1;
  int threshold = escape_norm;
};

struct Tally {
  int pixels = 0;
  int certain = 0;
  int refused = 0;
  int unlike_plain = 0;
};

template <typename Real>
std::pair<int, float> follow(const Kernel& kernel, const View& view, int x, int y, int limit) {
  const Real a =
      Real(view.centre.re) + Real(x + kernel.middle - view.width / 2.0) * Real(view.step);
  const Real b =
      Real(view.centre.im) - Real(kernel.upwards * (y + 0.5 - view.height / 2.0)) * Real(view.step);
  Real re = 0;
  Real im = 0;
  for (int n = 0; n < limit; ++n) {
    const Real next = kernel.order == Order::fused      ? std::fma(re, re, std::fma(-im, im, a))
                      : kernel.order == Order::factored ? (re + im) * (re - im) + a
                                                        : re * re - im * im + a;
    im = kernel.order == Order::fused ? std::fma(2 * re, im, b) : 2 * re * im + b;
    re = next;
    if (re * re + im * im > kernel.threshold) return {n + kernel.first_step, re * re + im * im};
  }
  return {0, 0};
}

/// A kernel that works in `Real`, held to the rule for `Claimed`.
template <typename Real, typename Claimed = Real>
Tally judge(const Kernel& kernel, const View& view, int limit) {
  Tally tally;
  for (int y = 0; y < view.height; ++y) {
    for (int x = 0; x < view.width; ++x) {
      const auto [count, norm] = follow<Real>(kernel, view, x, y, limit);
      const Orbit orbit(view, x + 0.5, y + 0.5, limit, rounding_of<Claimed>);
      ++tally.pixels;
      tally.certain += orbit.is_certain();
      tally.refused += !(orbit.allows(count) && orbit.norms(count).holds(norm));
      tally.unlike_plain += count != follow<Real>({}, view, x, y, limit).first;
    }
  }
  return tally;
}

constexpr View seahorses{{-0.745, 0.13}, 3e-4, 48, 32};
constexpr View deep{{-0.10109636384562216, 0.95628651080914150}, 1e-12, 7, 5};

}  // namespace

TEST_CASE("honest kernels disagree on some pixels, and all of them pass") {
  for (const Order order : {Order::fused, Order::factored}) {
    const Tally tally = judge<float>({order}, seahorses, 500);
    CHECK(tally.unlike_plain > 10);
    CHECK(tally.refused == 0);
    CHECK(tally.certain > tally.pixels / 2);
  }

  std::mt19937 random(1);
  std::uniform_real_distribution<double> share(0, 1);
  for (int trial = 0; trial < 90; ++trial) {
    const Kernel kernel{static_cast<Order>(trial % 3)};
    const Point near = trial % 2 == 0 ? seahorses.centre : deep.centre;
    const double step = std::pow(0.1, 1 + 15 * share(random));
    const View view{{near.re + step * share(random), near.im + step * share(random)}, step, 9, 8};
    CAPTURE(trial);
    CHECK(judge<float>(kernel, view, 400).refused == 0);
    CHECK(judge<double>(kernel, view, 400).refused == 0);
  }
}

TEST_CASE("a faulty kernel is refused on most of the pixels outside the set") {
  constexpr View outside{{0.003, 1.002}, 0.004, 40, 30};
  CHECK(judge<float>({}, outside, 256).certain > 1150);
  for (const Kernel& faulty : {Kernel{.middle = 0}, Kernel{.middle = 0.49}, Kernel{.upwards = -1},
                               Kernel{.first_step = 0}, Kernel{.threshold = 4}}) {
    CHECK(judge<float>(faulty, outside, 256).refused > 900);
  }
  CHECK(judge<double>({}, deep, 200).certain > 25);
  CHECK(judge<float, double>({}, deep, 200).refused > 25);
}

TEST_CASE("orbits that can be followed by hand") {
  const auto orbit = [](double re, double im, int limit) {
    return Orbit({{re, im}, 1, 1, 1}, 0.5, 0.5, limit, rounding_of<float>);
  };
  CHECK(orbit(1, 0, 5).counts() == "5");
  CHECK(orbit(1, 0, 5).norms(5).low == doctest::Approx(677 * 677).epsilon(1e-3));
  CHECK(orbit(1, 0, 4).counts() == "0");
  CHECK(orbit(-1, 0, 16'384).counts() == "0");
  // The orbit of i is a cycle, which the least error leaves, but not at once.
  CHECK(orbit(0, 1, 100).allows(0));
  CHECK(orbit(0, 1, 100).allows(50));
  CHECK_FALSE(orbit(0, 1, 100).allows(10));
  CHECK_FALSE(orbit(0, 1, 100).allows(101));
}
