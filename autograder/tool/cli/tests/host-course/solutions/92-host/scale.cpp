#include <gpulab/not_started.hpp>

#include "host.hpp"

void scale(const int* in, int* out, int n, int factor) {
  // BEGIN SOLUTION
  //| // TODO
  //| gpulab::not_started();
  for (int i = 0; i < n; ++i) out[i] = factor * in[i];
  // END SOLUTION
}
