#include <gpulab/not_started.hpp>

double model(double) { gpulab::not_started(); }
