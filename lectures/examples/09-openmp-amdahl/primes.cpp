// Counts the primes below 200,000 under several schedules, and shows who did the dividing.
#include <omp.h>

#include <algorithm>
#include <cstdio>
#include <numeric>

constexpr int limit = 200'000;
constexpr int threads = 4;

bool is_prime(int number, long& divisions) {
  for (int divisor = 2; divisor * divisor <= number; ++divisor) {
    ++divisions;
    if (number % divisor == 0) return false;
  }
  return true;
}

/// Prints a row of the lecture's table, and says whether the count is right.
bool try_schedule(const char* name, omp_sched_t kind, int chunk) {
  omp_set_schedule(kind, chunk);
  int primes = 0;
  long divisions[threads] = {};
#pragma omp parallel num_threads(threads) reduction(+ : primes)
  {
    long mine = 0;
#pragma omp for schedule(runtime)
    for (int number = 2; number < limit; ++number) primes += is_prime(number, mine) ? 1 : 0;
    divisions[omp_get_thread_num()] = mine;
  }

  const double total = std::accumulate(divisions, divisions + threads, 0.0);
  const double busiest = *std::max_element(divisions, divisions + threads);
  std::printf("| `%s` |", name);
  for (const long each : divisions) std::printf(" %.0f%% |", 100 * each / total);
  std::printf(" %.2f |\n", total / busiest);
  return primes == 17'984;
}

int main() {
  std::puts("Each thread's share of the divisions, and the best speed-up that this allows:");
  const bool right = try_schedule("static", omp_sched_static, 0) &&
                     try_schedule("static, 1", omp_sched_static, 1) &&
                     try_schedule("static, 100", omp_sched_static, 100) &&
                     try_schedule("dynamic, 100", omp_sched_dynamic, 100);
  return right ? 0 : 1;
}
