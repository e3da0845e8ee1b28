// The yardstick of simulator.sh: a product of two SIZE x SIZE matrices in three plain loops.
// Usage: plain_product SIZE. Prints its seconds.
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::size_t n = std::stoul(argv[1]);
  const std::vector<float> a(n * n, 1);
  const std::vector<float> b(n * n, 1);
  std::vector<float> c(n * n);
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t row = 0; row < n; ++row) {
    for (std::size_t column = 0; column < n; ++column) {
      float sum = 0;
      for (std::size_t k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
      c[row * n + column] = sum;
    }
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  std::printf("%.3f\n", time.count());
  return c == std::vector<float>(n * n, static_cast<float>(n)) ? 0 : 1;
}
