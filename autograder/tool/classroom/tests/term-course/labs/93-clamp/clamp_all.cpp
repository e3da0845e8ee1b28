#include "clamp_all.hpp"

#include <gpulab/not_started.hpp>

void clamp_all(const int* in, int* out, int n) {
  gpulab::not_started();  // TODO: write the loop in place of this.
}
