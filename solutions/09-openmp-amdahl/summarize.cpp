// Task 1: share a loop among threads, and reduce what they find.
#include <omp.h>

#include <gpulab/not_started.hpp>

#include "loops.hpp"

Summary summarize(Trial trial, int n, std::int64_t* scores) {
  // BEGIN SOLUTION
  //| // TODO: run the trials in a parallel loop, which also finds the total, the lowest and the
  //| // highest of their scores. Delete the next line.
  //| gpulab::not_started();
  std::int64_t total = 0;
  std::int64_t lowest = INT64_MAX;
  std::int64_t highest = INT64_MIN;

  // Each thread works on its own copies of the three. They are combined as the loop ends.
#pragma omp parallel for reduction(+ : total) reduction(min : lowest) reduction(max : highest)
  for (int i = 0; i < n; ++i) {
    const std::int64_t score = trial(i);  // declared in the loop, and so private
    scores[i] = score;
    total += score;
    if (score < lowest) lowest = score;
    if (score > highest) highest = score;
  }
  return {total, lowest, highest};
  // END SOLUTION
}
