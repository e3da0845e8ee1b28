// The time that a task would take with a core for each thread, if only work() took any.
#pragma once

namespace harness::openmp {

struct ClockReading {
  long elapsed = 0;       // ticks from start to finish
  long work = 0;          // of all threads together
  long busiest = 0;       // of the thread that did most
  int threads = 0;        // that did any
  bool outsider = false;  // whether one of them was not OpenMP's
};

void restart_clock();

/// Call it when no thread is at work.
ClockReading read_clock();

}  // namespace harness::openmp
