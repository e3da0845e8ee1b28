// Task 2: keep all threads busy to the end of a loop whose iterations grow longer.
#include <omp.h>

#include <gpulab/not_started.hpp>

#include "loops.hpp"

void uneven(Trial trial, int n, std::int64_t* scores) {
  // BEGIN SOLUTION
  //| // TODO: run the trials in parallel, so that the threads finish at about the same time.
  //| // Delete the next line.
  //| gpulab::not_started();
  // A thread that is free takes the next 8 trials: few enough that the last chunk keeps nobody
  // waiting long, and enough to fill a cache line of `scores`.
#pragma omp parallel for schedule(dynamic, 8)
  for (int i = 0; i < n; ++i) scores[i] = trial(i);
  // END SOLUTION
}
