#include "clamp_all.hpp"

#include <gpulab/not_started.hpp>

void clamp_all(const int* in, int* out, int n) {
  // BEGIN SOLUTION
  //| gpulab::not_started();  // TODO: write the loop in place of this.
  for (int i = 0; i < n; ++i) out[i] = in[i] < 0 ? 0 : in[i] > 5 ? 5 : in[i];
  // END SOLUTION
}
