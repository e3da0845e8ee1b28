// One block for each thread, cut so that all hold the same area of the triangle of costs.
#include <omp.h>

#include "loops.hpp"

void uneven(Trial trial, int n, std::int64_t* scores) {
#pragma omp parallel num_threads(omp_get_num_procs())
  {
    const auto edge = [n](double t) {
      return static_cast<int>(n * __builtin_sqrt(t / omp_get_num_threads()));
    };
    const int t = omp_get_thread_num();
    for (int i = edge(t); i < edge(t + 1); ++i) scores[i] = trial(i);
  }
}
