// Task 3: give each thread counters that no other thread's stores disturb.
#include <omp.h>

#include <gpulab/not_started.hpp>
#include <vector>

#include "loops.hpp"

void tally(Trial trial, int n, int bins, int* counts) {
  // TODO: this version has no race and gives the right counts, yet with few bins more threads
  // make it slower. Delete the next line, see what `check` counts, and fix it.
  gpulab::not_started();
  const int threads = omp_get_max_threads();
  std::vector<int> rows(threads * bins);  // a row of counters for each thread
#pragma omp parallel for
  for (int i = 0; i < n; ++i) ++rows[omp_get_thread_num() * bins + trial(i)];

  for (int bin = 0; bin < bins; ++bin) {
    counts[bin] = 0;
    for (int t = 0; t < threads; ++t) counts[bin] += rows[t * bins + bin];
  }
}
