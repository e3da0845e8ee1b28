// Task 5: what the measurements say, and what the two laws predict. Delete each not_started() as
// you come to it; the tests take the functions in this order.
#include <algorithm>
#include <gpulab/not_started.hpp>
#include <stdexcept>

#include "scaling.hpp"

double speedup(const Measurement& measurement) {
  // TODO: how many times faster than one thread?
  gpulab::not_started();
}

double efficiency(const Measurement& measurement) {
  // TODO: what share of the ideal speed-up is that?
  gpulab::not_started();
}

double amdahl_speedup(double serial_fraction, int threads) {
  // TODO: the same problem, on more threads.
  gpulab::not_started();
}

double gustafson_speedup(double serial_fraction, int threads) {
  // TODO: the same time, for a larger problem.
  gpulab::not_started();
}

double karp_flatt(const Measurement& measurement) {
  // TODO: solve Amdahl's law for the serial fraction.
  gpulab::not_started();
}

double fit_serial_fraction(const std::vector<Measurement>& strong) {
  // TODO: find the one fraction that suits all the measurements best.
  gpulab::not_started();
}

double offload_speedup(const Offload& plan) {
  // TODO: add up where the time goes once the device is used.
  gpulab::not_started();
}
