// Tasks of a few trials each, the longest first.
#include "loops.hpp"

void uneven(Trial trial, int n, std::int64_t* scores) {
#pragma omp parallel
#pragma omp single
#pragma omp taskloop grainsize(16)
  for (int i = n - 1; i >= 0; --i) scores[i] = trial(i);
}
