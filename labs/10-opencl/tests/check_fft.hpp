// What the two FFTs share.
#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "passes.hpp"
#include "tasks.hpp"

using Fft = void (*)(gpulab::opencl::Queue& queue, cl_mem in, cl_mem out, int batch);

inline constexpr std::size_t signal_floats = std::size_t{2} * fft_size;

/// By the definition. Each of ten stages errs by a few roundings of the signal's length as a
/// vector. The bound leaves room for native_sin and for twiddles that are made by multiplying.
inline void add_transform(const float* signal, std::vector<harness::Expected>& expected) {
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

template <typename T>
std::vector<T> repeated(const std::vector<T>& values, std::size_t size) {
  std::vector<T> result(size);
  for (std::size_t i = 0; i < size; ++i) result[i] = values[i % values.size()];
  return result;
}

/// The signals repeat if there are fewer than `batch`. A row of a failure's matrix is one complex
/// number.
inline void check_fft(Fft fft, const std::vector<float>& signals, std::size_t batch) {
  const std::size_t size = batch * signal_floats;
  const harness::Input in("in", repeated(signals, size), {.columns = 2});
  const harness::Output<float> out("out", size, {.columns = 2});

  harness::run([&] { fft(queue(), buffer(in), buffer(out), static_cast<int>(batch)); });

  std::vector<harness::Expected> expected;
  for (std::size_t i = 0; i < signals.size(); i += signal_floats) {
    add_transform(&signals[i], expected);
  }
  harness::expect_close(out, repeated(expected, size));
}

inline void check_random(Fft fft, std::size_t batch) {
  check_fft(fft, harness::random_floats(batch * signal_floats, -1, 1), batch);
}

/// Catches a launch that limits its groups and has no loop over the other signals.
inline void check_many(Fft fft) {
  check_fft(fft, harness::random_floats(3 * signal_floats, -1, 1), 1031);
}

inline void check_lone_one(Fft fft) {
  std::vector<float> signal(signal_floats);
  signal[std::size_t{2} * 256] = 1;
  check_fft(fft, signal, 1);
}
