// Task 2: keep all threads busy to the end of a loop whose iterations grow longer.
#include <omp.h>

#include <gpulab/not_started.hpp>

#include "loops.hpp"

void uneven(Trial trial, int n, std::int64_t* scores) {
  // TODO: run the trials in parallel, so that the threads finish at about the same time.
  // Delete the next line.
  gpulab::not_started();
}
