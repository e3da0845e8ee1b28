// Task 3: give each thread counters that no other thread's stores disturb.
#include <omp.h>

#include <gpulab/not_started.hpp>
#include <vector>

#include "loops.hpp"

void tally(Trial trial, int n, int bins, int* counts) {
  // BEGIN SOLUTION
  //| // TODO: this version has no race and gives the right counts, yet with few bins more threads
  //| // make it slower. Delete the next line, see what `check` counts, and fix it.
  //| gpulab::not_started();
  //| const int threads = omp_get_max_threads();
  //| std::vector<int> rows(threads * bins);  // a row of counters for each thread
  //|#pragma omp parallel for
  //| for (int i = 0; i < n; ++i) ++rows[omp_get_thread_num() * bins + trial(i)];
  //|
  //| for (int bin = 0; bin < bins; ++bin) {
  //|   counts[bin] = 0;
  //|   for (int t = 0; t < threads; ++t) counts[bin] += rows[t * bins + bin];
  //| }
  for (int bin = 0; bin < bins; ++bin) counts[bin] = 0;

#pragma omp parallel
  {
    // Each thread allocates from a pool of its own, so these lie far from the others' counters.
    std::vector<int> mine(bins);
#pragma omp for nowait
    for (int i = 0; i < n; ++i) ++mine[trial(i)];

      // Threads take turns here, but only once each.
#pragma omp critical
    for (int bin = 0; bin < bins; ++bin) counts[bin] += mine[bin];
  }
  // END SOLUTION
}
