// Estimates the temperature along a road from thermometers beside it. Near ones count for more.
#include <cmath>
#include <cstdio>
#include <gpulab/gpulab.hpp>
#include <vector>

constexpr int places = 256;
constexpr int sensors = 256;
constexpr int block_size = 64;

struct Sensor {
  float position;
  float degrees;
};

__device__ float closeness(int place, Sensor sensor) {
  return -(place - sensor.position) * (place - sensor.position);
}

/// The table has a column for each place, so that neighbouring threads use neighbouring words.
__global__ void fill_table(const Sensor* all, float* table) {
  const int place = blockIdx.x * block_size + threadIdx.x;
  for (int j = 0; j < sensors; ++j) table[j * places + place] = closeness(place, all[j]);
}

__global__ void use_table(const Sensor* all, const float* table, float* estimates) {
  const int place = blockIdx.x * block_size + threadIdx.x;
  float top = -INFINITY;
  for (int j = 0; j < sensors; ++j) top = fmaxf(top, table[j * places + place]);
  float weights = 0;
  float degrees = 0;
  for (int j = 0; j < sensors; ++j) {
    const float weight = expf(table[j * places + place] - top);
    weights += weight;
    degrees += weight * all[j].degrees;
  }
  estimates[place] = degrees / weights;
}

__global__ void without_table(const Sensor* all, float* estimates) {
  const int place = blockIdx.x * block_size + threadIdx.x;
  float top = -INFINITY;
  float weights = 0;
  float degrees = 0;
  for (int j = 0; j < sensors; ++j) {
    const Sensor sensor = all[j];
    const float score = closeness(place, sensor);
    if (score > top) {
      weights *= expf(top - score);
      degrees *= expf(top - score);
      top = score;
    }
    weights += expf(score - top);
    degrees += expf(score - top) * sensor.degrees;
  }
  estimates[place] = degrees / weights;
}

int main() {
  std::vector<Sensor> host;
  for (int j = 0; j < sensors; ++j) host.push_back({0.7f * j, 10.0f + j % 7});
  const gpulab::DeviceBuffer<Sensor> all(host);
  gpulab::DeviceBuffer<float> table(sensors * places);
  gpulab::DeviceBuffer<float> estimates(2 * places);

  constexpr int blocks = places / block_size;
  fill_table<<<blocks, block_size>>>(all.data(), table.data());
  use_table<<<blocks, block_size>>>(all.data(), table.data(), estimates.data());
  without_table<<<blocks, block_size>>>(all.data(), estimates.data() + places);
  gpulab::check_launch();

  const std::vector<float> found = estimates.to_vector();
  std::printf("%.3f and %.3f degrees at place 100\n", found[100], found[places + 100]);
  for (int place = 0; place < places; ++place) {
    if (!(std::abs(found[place] - found[places + place]) < 1e-3f)) return 1;
  }
  return 0;
}
