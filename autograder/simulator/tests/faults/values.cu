// clang-format off
#include "cases.cuh"

__global__ void normalise(float* values) {
  const float value = values[threadIdx.x];
  const float scale = 1 / value;
  const float one = value * scale;  // FAULT made_nan: not-a-number warning "thread (0,0,0)"
  values[threadIdx.x] = one > 2 ? 2 : one + 1;
}
CASE(made_nan) { const Array<float> values(64, 0, 1); normalise<<<1, 64>>>(values.data()); }
__global__ void roots(double* values) { values[threadIdx.x] = sqrt(values[threadIdx.x]); }  // FAULT negative_root: not-a-number warning "thread (3,0,0)"
CASE(negative_root) { const Array<double> values(8, 2, -1); roots<<<1, 8>>>(values.data()); }

__global__ void to_cell(unsigned* cell, float x) { *cell = x; }  // FAULT negative_cell: float-cast warning "-1.5 is converted to 'unsigned int'"
CASE(negative_cell) { const Array<unsigned> cell(1); to_cell<<<1, 1>>>(cell.data(), -1.5F); }
__global__ void to_pixel(unsigned char* pixel, double x) { *pixel = static_cast<unsigned char>(x); }  // FAULT bright_pixel: float-cast warning "256"
CASE(bright_pixel) { const Array<unsigned char> pixel(1); to_pixel<<<1, 1>>>(pixel.data(), 256); }

__global__ void two_arrays(float* out) {
  extern __shared__ float keys[];
  extern __shared__ int places[];
  keys[threadIdx.x] = out[threadIdx.x];
  places[threadIdx.x] = threadIdx.x;  // FAULT two_arrays: shared-alias "`keys` and `places`"
  __syncthreads();
  out[threadIdx.x] = keys[places[threadIdx.x ^ 1]];
}
CASE(two_arrays) { const Array<float> out(32); two_arrays<<<1, 32, 256>>>(out.data()); }

__device__ void exchange(int* slot, int value) { *slot = value; __syncthreads(); }
__global__ void two_routes() {
  __shared__ int slots[64];
  if (threadIdx.x < 32) {
    exchange(&slots[threadIdx.x], 1);
  } else {
    exchange(&slots[threadIdx.x], 2);  // FAULT two_routes: barrier-divergence "different calls"
  }
}
CASE(two_routes) { two_routes<<<1, 64>>>(); }

__global__ void two_pointers(float* out) {
  extern __shared__ float lefts[];
  extern __shared__ float rights[];  // FAULT two_pointers: shared-alias warning
  float* sides[] = {lefts, rights};
  *sides[0] = *sides[1] = *out;
}
CASE(two_pointers) { const Array<float> out(1); two_pointers<<<1, 1, 8>>>(out.data()); }

__global__ void use_registered(int* cell) { *cell = 1; }  // FAULT mapped: unsupported "cudaHostRegister"
CASE(mapped) {
  std::vector<int> cells(1);
  cudaHostRegister(cells.data(), sizeof(int), cudaHostRegisterMapped);
  use_registered<<<1, 1>>>(cells.data());
}
CASE(registered) {
  const Array<float> values(64);
  std::vector<float> copy(64);
  cudaHostRegister(copy.data(), 64 * sizeof(float), 0);
  cudaMemcpyAsync(copy.data(), values.data(), 64 * sizeof(float), cudaMemcpyDeviceToHost);
  printf("%f", copy[3]);  // FAULT registered: race
  cudaDeviceSynchronize();
  cudaHostUnregister(copy.data());
}
