#include <cmath>
#include <numbers>
#include <vector>

#include "passes.hpp"
#include "tasks.hpp"

namespace {

constexpr std::size_t signal_floats = std::size_t{2} * fft_size;

/// By the definition. Each of ten stages errs by a few roundings of the signal's length as a
/// vector. The bound leaves room for native_sin and for twiddles that are made by multiplying.
void add_transform(const float* signal, std::vector<harness::Expected>& expected) {
  std::vector<double> cosine, sine;
  double energy = 0;
  for (std::size_t j = 0; j < fft_size; ++j) {
    const double angle = -2 * std::numbers::pi * static_cast<double>(j) / fft_size;
    cosine.push_back(std::cos(angle));
    sine.push_back(std::sin(angle));
    energy += signal[2 * j] * signal[2 * j] + signal[2 * j + 1] * signal[2 * j + 1];
  }
  const double tolerance = harness::rounding_error(2 * fft_size, std::sqrt(energy));
  for (std::size_t k = 0; k < fft_size; ++k) {
    double real = 0;
    double imaginary = 0;
    for (std::size_t j = 0; j < fft_size; ++j) {
      const std::size_t turn = j * k % fft_size;
      real += signal[2 * j] * cosine[turn] - signal[2 * j + 1] * sine[turn];
      imaginary += signal[2 * j] * sine[turn] + signal[2 * j + 1] * cosine[turn];
    }
    expected.push_back({real, tolerance});
    expected.push_back({imaginary, tolerance});
  }
}

// A row of a failure's matrix is one complex number.
void check(const std::vector<float>& signals) {
  const harness::Input in("in", signals, {.columns = 2});
  const harness::Output<float> out("out", signals.size(), {.columns = 2});
  const std::size_t batch = signals.size() / signal_floats;

  harness::run([&] { fft(queue(), buffer(in), buffer(out), static_cast<int>(batch)); });

  std::vector<harness::Expected> expected;
  for (std::size_t i = 0; i < batch; ++i) add_transform(&signals[i * signal_floats], expected);
  harness::expect_close(out, expected);
}

void check_random(std::size_t batch) {
  check(harness::random_floats(batch * signal_floats, -1, 1));
}

}  // namespace

TEST_CASE("transforms no signal" * watched) { check_random(0); }

TEST_CASE("turns a lone 1, at point 256, into 1, -i, -1, i and so on" * watched) {
  std::vector<float> signal(signal_floats);
  signal[std::size_t{2} * 256] = 1;
  check(signal);
}

TEST_CASE("transforms 2 signals" * watched) {
  harness::measure("large", 2 * std::size_t{fft_size});
  check_random(2);
}

TEST_CASE("transforms 37 signals, and then 1" * on_devices) {
  check_random(37);
  check_random(1);
}
