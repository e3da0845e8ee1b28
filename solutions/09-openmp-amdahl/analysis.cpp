// Task 5: what the measurements say, and what the two laws predict. Delete each not_started() as
// you come to it; the tests take the functions in this order.
#include <algorithm>
#include <gpulab/not_started.hpp>
#include <stdexcept>

#include "scaling.hpp"

double speedup(const Measurement& measurement) {
  // BEGIN SOLUTION
  //| // TODO: how many times faster than one thread?
  //| gpulab::not_started();
  return measurement.one_thread_seconds / measurement.seconds;
  // END SOLUTION
}

double efficiency(const Measurement& measurement) {
  // BEGIN SOLUTION
  //| // TODO: what share of the ideal speed-up is that?
  //| gpulab::not_started();
  return speedup(measurement) / measurement.threads;
  // END SOLUTION
}

double amdahl_speedup(double serial_fraction, int threads) {
  // BEGIN SOLUTION
  //| // TODO: the same problem, on more threads.
  //| gpulab::not_started();
  return 1 / (serial_fraction + (1 - serial_fraction) / threads);
  // END SOLUTION
}

double gustafson_speedup(double serial_fraction, int threads) {
  // BEGIN SOLUTION
  //| // TODO: the same time, for a larger problem.
  //| gpulab::not_started();
  return serial_fraction + (1 - serial_fraction) * threads;
  // END SOLUTION
}

double karp_flatt(const Measurement& measurement) {
  // BEGIN SOLUTION
  //| // TODO: solve Amdahl's law for the serial fraction.
  //| gpulab::not_started();
  if (measurement.threads == 1) throw std::invalid_argument("one thread shows no serial fraction");
  const double ideal = 1.0 / measurement.threads;
  return (1 / speedup(measurement) - ideal) / (1 - ideal);
  // END SOLUTION
}

double fit_serial_fraction(const std::vector<Measurement>& strong) {
  // BEGIN SOLUTION
  //| // TODO: find the one fraction that suits all the measurements best.
  //| gpulab::not_started();
  // Amdahl's law is the line y = s x, where y is the time beyond the ideal, and x is what y would
  // be if nothing ran in parallel. The least-squares slope of such a line is sum(x y) / sum(x x).
  double xy = 0;
  double xx = 0;
  for (const Measurement& measurement : strong) {
    const double ideal = 1.0 / measurement.threads;
    const double x = 1 - ideal;
    const double y = 1 / speedup(measurement) - ideal;
    xy += x * y;
    xx += x * x;
  }
  if (xx == 0) throw std::invalid_argument("the fit needs a run on more than one thread");
  return std::clamp(xy / xx, 0.0, 1.0);
  // END SOLUTION
}

double offload_speedup(const Offload& plan) {
  // BEGIN SOLUTION
  //| // TODO: add up where the time goes once the device is used.
  //| gpulab::not_started();
  const double moved = plan.host_seconds * plan.moved_fraction;
  const double copies =
      2 * plan.latency_seconds + (plan.bytes_in + plan.bytes_out) / plan.bytes_per_second;
  return plan.host_seconds / (plan.host_seconds - moved + moved / plan.device_speedup + copies);
  // END SOLUTION
}
