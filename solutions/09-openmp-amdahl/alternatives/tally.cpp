// OpenMP makes the threads' counters itself, by a reduction over the whole array.
#include "loops.hpp"

void tally(Trial trial, int n, int bins, int* counts) {
  for (int bin = 0; bin < bins; ++bin) counts[bin] = 0;
#pragma omp parallel for schedule(guided) reduction(+ : counts[:bins])
  for (int i = 0; i < n; ++i) counts[trial(i)] += 1;
}
