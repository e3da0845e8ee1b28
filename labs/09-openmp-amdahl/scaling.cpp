// Task 4: time a program on more and more threads.
#include "scaling.hpp"

#include <omp.h>

#include <algorithm>
#include <gpulab/not_started.hpp>
#include <stdexcept>

namespace {

// TODO: write a function that gives the time for one number of threads and one size.

}  // namespace

std::vector<Measurement> strong_scaling(const Experiment& experiment, int size) {
  // TODO: measure the same problem on each number of threads. Delete the next line.
  gpulab::not_started();
}

std::vector<Measurement> weak_scaling(const Experiment& experiment, int size_per_thread) {
  // TODO: let the problem grow with the number of threads. Delete the next line.
  gpulab::not_started();
}
