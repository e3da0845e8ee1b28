// How much does a barometer's reading vary? Three formulae that are equal on paper.
#include <cmath>
#include <cstdio>
#include <gpulab/gpulab.hpp>
#include <vector>

__device__ float from_squares(const float* readings, int n) {
  float sum = 0;
  float squares = 0;
  for (int i = 0; i < n; ++i) {
    sum += readings[i];
    squares += readings[i] * readings[i];
  }
  return squares / n - (sum / n) * (sum / n);
}

__device__ float from_two_passes(const float* readings, int n) {
  float sum = 0;
  for (int i = 0; i < n; ++i) sum += readings[i];
  const float mean = sum / n;
  float squares = 0;
  for (int i = 0; i < n; ++i) squares += (readings[i] - mean) * (readings[i] - mean);
  return squares / n;
}

__device__ float from_welford(const float* readings, int n) {
  float mean = 0;
  float squares = 0;
  for (int i = 0; i < n; ++i) {
    const float surprise = readings[i] - mean;
    mean += surprise / (i + 1);
    squares += surprise * (readings[i] - mean);
  }
  return squares / n;
}

/// One thread runs this: the example is about rounding, not speed.
__global__ void find_variances(const float* readings, int n, float* variances) {
  variances[0] = from_squares(readings, n);
  variances[1] = from_two_passes(readings, n);
  variances[2] = from_welford(readings, n);
}

int main() {
  const gpulab::DeviceBuffer<float> pascals(std::vector<float>{101'324, 101'326, 101'322, 101'328});
  gpulab::DeviceBuffer<float> variances(3);
  find_variances<<<1, 1>>>(pascals.data(), 4, variances.data());
  gpulab::check_launch();

  const std::vector<float> found = variances.to_vector();
  std::printf("squares %g, two passes %g, Welford %g\n", found[0], found[1], found[2]);
  return std::abs(found[0] - 5) > 1 && found[1] == 5 && found[2] == 5 ? 0 : 1;
}
