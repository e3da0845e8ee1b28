// The contracts of tasks 4 and 5 of lab 09. README.md says how each task is graded.
#pragma once

#include <functional>
#include <vector>

/// How long one problem takes on one thread, and on `threads`.
struct Measurement {
  int threads;
  int size;
  double one_thread_seconds;
  double seconds;
};

// Task 4: scaling.cpp

struct Experiment {
  /// Solves a problem of this size. It starts its own threads: as many as OpenMP offers it.
  std::function<void(int size)> program;
  /// The only clock that you may read: seconds since some time long ago.
  std::function<double()> now;
  std::vector<int> thread_counts;  // in any order, with or without 1
  int repeats;
};

// Both return a Measurement for each of thread_counts, in that order, and so none if it is empty.
// Every time in it is the median of `repeats` runs, which follow an untimed run with the same
// threads and size. The median of an even number is the mean of the middle two. On return, OpenMP
// offers as many threads as before. If repeats < 1, they throw std::invalid_argument.

/// The problem has this size for any number of threads.
std::vector<Measurement> strong_scaling(const Experiment& experiment, int size);

/// The problem for p threads has the size p * size_per_thread.
std::vector<Measurement> weak_scaling(const Experiment& experiment, int size_per_thread);

// Task 5: analysis.cpp. Times are above 0, and serial fractions are 0 to 1.

double speedup(const Measurement& measurement);
double efficiency(const Measurement& measurement);

/// The serial fraction with which Amdahl's law gives this speed-up, even if that is not 0 to 1.
/// Throws std::invalid_argument for one thread.
double karp_flatt(const Measurement& measurement);

double amdahl_speedup(double serial_fraction, int threads);
double gustafson_speedup(double serial_fraction, int threads);

/// The serial fraction s, from 0 to 1, for which the sum of these squares is least:
///   (seconds / one_thread_seconds - 1 / amdahl_speedup(s, threads))^2
/// Throws std::invalid_argument if there is no measurement with more than one thread.
double fit_serial_fraction(const std::vector<Measurement>& strong);

/// A plan to move part of a program to a device. The program copies its input there, waits for the
/// device, and copies the result back. Nothing overlaps.
struct Offload {
  double host_seconds;      // the whole program, without the device
  double moved_fraction;    // the share of that time which moves
  double device_speedup;    // of the part that moves; may be infinite
  double bytes_in;          // of the first copy
  double bytes_out;         // of the second
  double bytes_per_second;  // in either direction
  double latency_seconds;   // what each of the two copies costs besides, however small it is
};

/// The speed-up of the whole program, which may be below 1.
double offload_speedup(const Offload& plan);
