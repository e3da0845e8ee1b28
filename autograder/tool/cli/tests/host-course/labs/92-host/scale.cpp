#include <gpulab/not_started.hpp>

#include "host.hpp"

void scale(const int* in, int* out, int n, int factor) {
  // TODO
  gpulab::not_started();
}
