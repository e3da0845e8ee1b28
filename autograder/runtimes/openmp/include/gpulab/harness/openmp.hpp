// What the tests of an OpenMP task use, beside gpulab/harness.hpp. docs/openmp.md is the manual.
#pragma once

#include "gpulab/harness/run.hpp"

namespace harness::openmp {

/// Sets how many threads a parallel region gets unless it asks for another number. It starts as 4.
void offer_threads(int threads);

/// What omp_get_max_threads() says now.
int threads_on_offer();

/// Whether the calling thread is one of several in a parallel region.
bool in_parallel_region();

/// How many threads the calling thread's parallel region has: 1 outside any.
int team_size();

/// For a function that the task calls back: the calling thread spends `ticks` of virtual time.
/// Threads go on one at a time, in the order in which they would finish if each had a core to
/// itself. Of two that finish together, the one with the lower `item` goes first.
void work(long item, long ticks);

/// For a task that calls nothing back: from now on, its loads from memory are its work(), a tick
/// each. Those of constants and plain local variables are free.
void charge_for_loads();

/// For a function that the task calls back, if the whole task would take too long: makes these
/// checks, and ends the case with their verdict.
[[noreturn]] void stop_task(Call checks);

/// How many different threads have called work() in the last run().
int threads_at_work();

}  // namespace harness::openmp
