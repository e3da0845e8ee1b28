#include "fixture.hpp"

__global__ void add_to_itself(const float* in, float* out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) out[i] = in[i] + in[i];
}

void twice(const float* in, float* out, int n) { add_to_itself<<<1, 96>>>(in, out, n); }
