// Counts to 10,000 in half and in float, and squares 300 in both.
#include <cuda_fp16.h>

#include <cmath>
#include <cstdio>
#include <gpulab/gpulab.hpp>
#include <vector>

__global__ void count_and_square(float* results) {
  const half one = __float2half(1);
  half in_half = __float2half(0);
  float in_float = 0;
  for (int i = 0; i < 10'000; ++i) {
    in_half = __hadd(in_half, one);
    in_float += __half2float(one);
  }
  results[0] = __half2float(in_half);
  results[1] = in_float;

  const half2 pair = __floats2half2_rn(300, 0.5f);
  const float2 widened = __half22float2(pair);
  results[2] = __low2float(__hmul2(pair, pair));
  results[3] = widened.x * widened.x;
}

int main() {
  gpulab::DeviceBuffer<float> results(4);
  count_and_square<<<1, 1>>>(results.data());
  gpulab::check_launch();
  const std::vector<float> found = results.to_vector();
  std::printf("counted: %g in half, %g in float\n", found[0], found[1]);
  std::printf("squared: %g in half, %g in float\n", found[2], found[3]);
  return found == std::vector<float>{2048, 10'000, INFINITY, 90'000} ? 0 : 1;
}
