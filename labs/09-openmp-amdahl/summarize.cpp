// Task 1: share a loop among threads, and reduce what they find.
#include <omp.h>

#include <gpulab/not_started.hpp>

#include "loops.hpp"

Summary summarize(Trial trial, int n, std::int64_t* scores) {
  // TODO: run the trials in a parallel loop, which also finds the total, the lowest and the
  // highest of their scores. Delete the next line.
  gpulab::not_started();
}
