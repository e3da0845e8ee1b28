// Which note is this? The FFT as a recursion, on the host.
#include <complex>
#include <cstdio>
#include <numbers>
#include <vector>

using Signal = std::vector<std::complex<double>>;

Signal transform(const Signal& x) {
  const std::size_t span = x.size() / 2;
  if (span == 0) return x;
  Signal evens, odds;
  for (std::size_t j = 0; j < x.size(); ++j) (j % 2 == 0 ? evens : odds).push_back(x[j]);
  const Signal e = transform(evens), o = transform(odds);

  Signal result(x.size());
  for (std::size_t k = 0; k < span; ++k) {
    const auto turned = std::polar(1.0, -std::numbers::pi * double(k) / double(span)) * o[k];
    result[k] = e[k] + turned;
    result[k + span] = e[k] - turned;
  }
  return result;
}

int main() {
  constexpr int samples = 2048;  // in one second
  Signal sound;
  for (int j = 0; j < samples; ++j)
    sound.push_back(std::sin(2 * std::numbers::pi * 440 * j / samples));

  const Signal spectrum = transform(sound);
  int loudest = 0;
  for (int k = 1; k < samples / 2; ++k) {
    if (std::abs(spectrum[k]) > std::abs(spectrum[loudest])) loudest = k;
  }
  std::printf("%d Hz\n", loudest);

  const Signal by_hand = transform({1, 2, 3, 4});
  return loudest == 440 && std::abs(by_hand[1] - std::complex<double>(-2, 2)) < 1e-12 ? 0 : 1;
}
