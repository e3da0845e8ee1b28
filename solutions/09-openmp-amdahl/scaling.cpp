// Task 4: time a program on more and more threads.
#include "scaling.hpp"

#include <omp.h>

#include <algorithm>
#include <gpulab/not_started.hpp>
#include <stdexcept>

namespace {

// BEGIN SOLUTION
//| // TODO: write a function that gives the time for one number of threads and one size.
void require_repeats(const Experiment& experiment) {
  if (experiment.repeats < 1) throw std::invalid_argument("an experiment needs at least one run");
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double typical_seconds(const Experiment& experiment, int threads, int size) {
  const int offered = omp_get_max_threads();
  omp_set_num_threads(threads);
  experiment.program(size);  // This run pays for new threads and cold caches.

  std::vector<double> times;
  for (int run = 0; run < experiment.repeats; ++run) {
    const double start = experiment.now();
    experiment.program(size);
    times.push_back(experiment.now() - start);
  }
  omp_set_num_threads(offered);
  return median(times);
}
// END SOLUTION

}  // namespace

std::vector<Measurement> strong_scaling(const Experiment& experiment, int size) {
  // BEGIN SOLUTION
  //| // TODO: measure the same problem on each number of threads. Delete the next line.
  //| gpulab::not_started();
  require_repeats(experiment);
  const double alone = typical_seconds(experiment, 1, size);
  std::vector<Measurement> measurements;
  for (const int threads : experiment.thread_counts) {
    const double together = threads == 1 ? alone : typical_seconds(experiment, threads, size);
    measurements.push_back({threads, size, alone, together});
  }
  return measurements;
  // END SOLUTION
}

std::vector<Measurement> weak_scaling(const Experiment& experiment, int size_per_thread) {
  // BEGIN SOLUTION
  //| // TODO: let the problem grow with the number of threads. Delete the next line.
  //| gpulab::not_started();
  require_repeats(experiment);
  std::vector<Measurement> measurements;
  for (const int threads : experiment.thread_counts) {
    // Each size needs its own time on one thread: the serial part does not grow with the rest.
    const int size = threads * size_per_thread;
    const double one = typical_seconds(experiment, 1, size);
    const double all = threads == 1 ? one : typical_seconds(experiment, threads, size);
    measurements.push_back({threads, size, one, all});
  }
  return measurements;
  // END SOLUTION
}
