// How long is one arch of the sine curve? Add up many short, straight pieces.
#include <omp.h>

#include <cmath>
#include <cstdio>
#include <numbers>

int main() {
  constexpr int pieces = 1'000'000;
  constexpr double width = std::numbers::pi / pieces;
  const double start = omp_get_wtime();

  double length = 0;
#pragma omp parallel for reduction(+ : length)
  for (int i = 0; i < pieces; ++i) {
    const double rise = std::sin((i + 1) * width) - std::sin(i * width);
    length += std::hypot(width, rise);
  }

  const double seconds = omp_get_wtime() - start;
  std::printf("%.15f on %d threads, in %.1f ms\n", length, omp_get_max_threads(), 1e3 * seconds);
  return std::abs(length - 3.8201977890) < 1e-8 ? 0 : 1;
}
