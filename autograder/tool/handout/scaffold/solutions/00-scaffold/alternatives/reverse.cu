// A fixed grid strides over the input, and it is the stores that go backwards.
#include "contracts.hpp"

__global__ void scatter_backwards(const float* in, float* out, int n) {
  const int threads = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += threads) out[n - 1 - i] = in[i];
}

void reverse(const float* in, float* out, int n) { scatter_backwards<<<4, 96>>>(in, out, n); }
