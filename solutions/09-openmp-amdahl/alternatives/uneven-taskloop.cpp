// A task for each trial. For n = 0, clang miscounts each of these loops in a different way.
#include "loops.hpp"

void uneven(Trial trial, int n, std::int64_t* scores) {
  const int half = (n + 1) / 2;
#pragma omp parallel
#pragma omp single
  {
#pragma omp taskloop grainsize(1) nogroup
    for (int i = n - 1; i >= half; --i) scores[i] = trial(i);
#pragma omp taskloop grainsize(1) nogroup
    for (int i = 1; i < half; ++i) scores[i] = trial(i);
    if (n > 0) scores[0] = trial(0);
  }
}
