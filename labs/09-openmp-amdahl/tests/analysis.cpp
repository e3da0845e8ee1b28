// Most timings here are made from a known serial fraction, which the analysis must find again.
#include <limits>

#include "numbers.hpp"
#include "scaling.hpp"

namespace {

template <typename Function>
void check(const std::string& call, double expected, const Function& function) {
  double actual = 0;
  harness::run([&] { actual = function(); });
  harness::expect(is_close(actual, expected, 1e-5 * (1 + std::abs(expected))),
                  call + " is " + text(actual) + "; expected " + text(expected));
}

std::string describe(const Measurement& m) {
  return text(m.one_thread_seconds) + " s on one thread and " + text(m.seconds) + " s on " +
         text(m.threads);
}

/// A run of a program that spends `serial` seconds in a part that threads cannot share.
Measurement timed(double serial, double parallel, int threads) {
  return {threads, 1000, serial + parallel, serial + parallel / threads};
}

double random_fraction() { return 0.01 * harness::random_int(1, 60) + 0.00345; }

void check_fit(const std::vector<Measurement>& measurements, double expected) {
  std::string call = "the fit to (threads, one_thread_seconds, seconds) =";
  for (const Measurement& m : measurements) {
    call +=
        " (" + text(m.threads) + ", " + text(m.one_thread_seconds) + ", " + text(m.seconds) + ")";
  }
  check(call, expected, [&] { return fit_serial_fraction(measurements); });
}

void check_offload(const Offload& plan, double seconds) {
  std::string call = "offload_speedup({" + text(plan.host_seconds);
  for (const double field : {plan.moved_fraction, plan.device_speedup, plan.bytes_in,
                             plan.bytes_out, plan.bytes_per_second, plan.latency_seconds}) {
    call += ", " + text(field);
  }
  check(call + "})", plan.host_seconds / seconds, [&] { return offload_speedup(plan); });
}

}  // namespace

TEST_CASE("speed-up and efficiency") {
  const auto check_both = [](const Measurement& m, double times, double share) {
    check("the speed-up for " + describe(m), times, [&] { return speedup(m); });
    check("the efficiency for " + describe(m), share, [&] { return efficiency(m); });
  };
  check_both({4, 100, 12, 4}, 3, 0.75);
  check_both({1, 100, 2.5, 2.5}, 1, 1);
  check_both({8, 100, 1, 2}, 0.5, 0.0625);
  check_both({2, 100, 0.005, 0.002}, 2.5, 1.25);
  check_both({128, 100, 3.2e-8, 1e-9}, 32, 0.25);
  const double times = 0.1 * harness::random_int(11, 69);
  check_both({7, 100, 3 * times, 3}, times, times / 7);
}

TEST_CASE("Amdahl's and Gustafson's laws") {
  for (const double s : {0.25, 0.0, 1.0, 1e-7, random_fraction()}) {
    for (const int p : {3, 1, 1024, 1'000'000}) {
      const std::string arguments = "(" + text(s) + ", " + text(p) + ")";
      const Measurement fixed = timed(s, 1 - s, p);
      check("amdahl_speedup" + arguments, fixed.one_thread_seconds / fixed.seconds,
            [&] { return amdahl_speedup(s, p); });
      const Measurement grown = timed(s, (1 - s) * p, p);
      check("gustafson_speedup" + arguments, grown.one_thread_seconds / grown.seconds,
            [&] { return gustafson_speedup(s, p); });
    }
  }
}

TEST_CASE("the Karp-Flatt metric") {
  for (const double s : {0.2, 0.0, 1.0, -0.01, 1.5, random_fraction()}) {
    for (const int p : {4, 2, 61, 1'000'000}) {
      const Measurement m = timed(10 * s, 10 * (1 - s), p);
      check("karp_flatt for " + describe(m), s, [&] { return karp_flatt(m); });
    }
  }
  const Measurement brief = timed(1e-9, 3e-9, 4);
  check("karp_flatt for " + describe(brief), 0.25, [&] { return karp_flatt(brief); });
  expect_invalid_argument([] { karp_flatt({1, 100, 2, 2}); }, "one thread");
}

TEST_CASE("fits timings of known serial fraction") {
  check_fit({timed(2, 8, 1), timed(2, 8, 2), timed(2, 8, 4)}, 0.2);
  check_fit({timed(1, 3, 6)}, 0.25);
  check_fit({timed(1e-9, 3e-9, 2), timed(1e-9, 3e-9, 1'000'000)}, 0.25);
  check_fit({timed(0.12345, 0.87655, 4)}, 0.12345);
  const double s = random_fraction();
  check_fit({timed(s, 1 - s, 16), timed(3 * s, 3 - 3 * s, 2), timed(s, 1 - s, 5)}, s);
}

TEST_CASE("fits noisy timings by least squares") {
  // Errors of 3e at 2 threads and -2e at 4 cancel in the least-squares fit, but in no other.
  const double s = 0.1 + random_fraction();
  const double e = 0.01 * harness::random_int(1, 3);
  std::vector<Measurement> noisy = {timed(s, 1 - s, 1), timed(s, 1 - s, 2), timed(s, 1 - s, 4)};
  noisy[1].seconds += 3 * e;
  noisy[2].seconds -= 2 * e;
  check_fit(noisy, s);
  // Each measurement has a time on one thread of its own, and a long one counts no more.
  noisy[2].one_thread_seconds *= 10;
  noisy[2].seconds *= 10;
  check_fit(noisy, s);
  // Alone, the first would give a fraction below 0, and then one above 1.
  check_fit({{2, 100, 1, 0.4}, {4, 100, 1, 0.75}}, 0.325 / 0.8125);
  check_fit({{2, 100, 1, 1.2}, {4, 100, 1, 0.25}}, 0.35 / 0.8125);
}

TEST_CASE("keeps the fit from 0 to 1, and refuses to fit nothing") {
  check_fit({{2, 100, 8, 3.5}, {4, 100, 8, 1.5}}, 0);
  check_fit({{2, 100, 8, 9}, {4, 100, 8, 12}}, 1);
  expect_invalid_argument([] { fit_serial_fraction({}); }, "no measurements");
  expect_invalid_argument(
      [] {
        fit_serial_fraction({{1, 100, 2, 2}});
      },
      "a lone run on one thread");
  expect_invalid_argument(
      [] {
        fit_serial_fraction({{1, 100, 2, 2}, {1, 100, 2, 3}});
      },
      "two runs on one thread");
}

TEST_CASE("predicts an offload, with its copies") {
  // Each time is what stays on the host, then the device's, then the copies'.
  check_offload({10, 0.8, 4, 0, 0, 1e9, 0}, 2 + 2);
  check_offload({10, 0.8, 4, 3e9, 1e9, 2e9, 0}, 2 + 2 + 2);
  check_offload({0.001, 1, 10, 0, 0, 1e9, 0.002}, 0.0001 + 0.004);
  check_offload({4, 0.75, std::numeric_limits<double>::infinity(), 5e8, 0, 1e9, 0.25}, 1 + 1);
  check_offload({10, 0, 4, 1e9, 1e9, 1e9, 0.5}, 10 + 0 + 3);
  check_offload({10, 0.5, 0.25, 0, 6e9, 1e9, 0}, 5 + 20 + 6);
  check_offload({4e-9, 0.5, 2, 4, 4, 8e9, 1e-9}, 2e-9 + 1e-9 + 3e-9);
  const double seconds = harness::random_int(2, 20);
  check_offload({seconds, 0.5, 5, 1e9, 2e9, 1e10, 0.01}, 0.5 * seconds + 0.1 * seconds + 0.32);
}
