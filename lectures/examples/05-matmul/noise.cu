// How loud is it at each house along a road? Every house hears every machine of the roadworks.
#include <cmath>
#include <cstdio>
#include <gpulab/gpulab.hpp>
#include <vector>

constexpr int house_count = 1024;
constexpr int machine_count = 1000;
constexpr int block_size = 64;
constexpr int per_thread = 4;
static_assert(house_count % (block_size * per_thread) == 0 && machine_count % 4 == 0);

/// Both are positions along the road. A machine that is infinitely far away is silent.
__host__ __device__ float heard(float house, float machine) {
  return 1 / (1 + (house - machine) * (house - machine));
}

__global__ void direct(const float* houses, const float* machines, float* noise) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  const float house = houses[i];
  float total = 0;
  for (int j = 0; j < machine_count; ++j) total += heard(house, machines[j]);
  noise[i] = total;
}

__global__ void tiled(const float* houses, const float* machines, float* noise) {
  __shared__ float tile[block_size];
  const int t = threadIdx.x;
  const float house = houses[blockIdx.x * block_size + t];
  float total = 0;
  for (int start = 0; start < machine_count; start += block_size) {
    tile[t] = start + t < machine_count ? machines[start + t] : INFINITY;
    __syncthreads();  // or a thread could read a slot that is not yet filled
#pragma unroll 1
    for (int j = 0; j < block_size; ++j) total += heard(house, tile[j]);
    __syncthreads();  // or a thread could refill a slot that others have yet to read
  }
  noise[blockIdx.x * block_size + t] = total;
}

/// The houses of one thread. They interleave with its neighbours', so loads and stores coalesce.
struct Street {
  float house[per_thread];
  float total[per_thread] = {};

  __device__ static int index(int h) {
    return (blockIdx.x * per_thread + h) * block_size + threadIdx.x;
  }
  __device__ explicit Street(const float* houses) {
    for (int h = 0; h < per_thread; ++h) house[h] = houses[index(h)];
  }
  __device__ void hear(float machine) {
#pragma unroll
    for (int h = 0; h < per_thread; ++h) total[h] += heard(house[h], machine);
  }
  __device__ void store(float* noise) const {
    for (int h = 0; h < per_thread; ++h) noise[index(h)] = total[h];
  }
};

__global__ void coarse(const float* houses, const float* machines, float* noise) {
  __shared__ float tile[block_size];
  const int t = threadIdx.x;
  Street street(houses);
  for (int start = 0; start < machine_count; start += block_size) {
    tile[t] = start + t < machine_count ? machines[start + t] : INFINITY;
    __syncthreads();  // or a thread could read a slot that is not yet filled
#pragma unroll 1
    for (int j = 0; j < block_size; ++j) street.hear(tile[j]);
    __syncthreads();  // or a thread could refill a slot that others have yet to read
  }
  street.store(noise);
}

__device__ float4 fetch(const float* machines, int index) {
  if (4 * index >= machine_count) return make_float4(INFINITY, INFINITY, INFINITY, INFINITY);
  return reinterpret_cast<const float4*>(machines)[index];
}

__device__ void hear_tile(Street& street, const float4* tile) {
  for (int j = 0; j < block_size; ++j) {
    const float4 four = tile[j];
    street.hear(four.x);
    street.hear(four.y);
    street.hear(four.z);
    street.hear(four.w);
  }
}

__global__ void wide(const float* houses, const float* machines, float* noise) {
  __shared__ float4 tile[block_size];
  const int t = threadIdx.x;
  Street street(houses);
  for (int round = 0; 4 * round * block_size < machine_count; ++round) {
    tile[t] = fetch(machines, round * block_size + t);
    __syncthreads();  // or a thread could read a slot that is not yet filled
    hear_tile(street, tile);
    __syncthreads();  // or a thread could refill a slot that others have yet to read
  }
  street.store(noise);
}

__global__ void ahead(const float* houses, const float* machines, float* noise) {
  __shared__ float4 tiles[2][block_size];
  const int t = threadIdx.x;
  Street street(houses);
  float4 next = fetch(machines, t);
  for (int round = 0; 4 * round * block_size < machine_count; ++round) {
    tiles[round % 2][t] = next;
    __syncthreads();  // or a thread could read a slot that is not yet filled
    next = fetch(machines, (round + 1) * block_size + t);
    hear_tile(street, tiles[round % 2]);
  }
  street.store(noise);
}

int main() {
  std::vector<float> houses(house_count);
  std::vector<float> machines(machine_count);
  for (int i = 0; i < house_count; ++i) houses[i] = 0.1f * static_cast<float>(i);
  for (int j = 0; j < machine_count; ++j) machines[j] = static_cast<float>(j * j % 97);
  std::vector<double> expected(house_count);
  for (int i = 0; i < house_count; ++i) {
    for (const float machine : machines) expected[i] += heard(houses[i], machine);
  }

  const gpulab::DeviceBuffer<float> at(houses);
  const gpulab::DeviceBuffer<float> from(machines);
  int wrong = 0;
  const auto try_kernel = [&](auto launch) {
    gpulab::DeviceBuffer<float> noise(house_count);
    launch(noise.data());
    gpulab::check_launch();
    const std::vector<float> found = noise.to_vector();
    for (int i = 0; i < house_count; ++i) {
      if (!(std::abs(found[i] - expected[i]) <= 1e-4 * expected[i])) ++wrong;
    }
  };
  constexpr int many = house_count / block_size;
  constexpr int few = many / per_thread;
  try_kernel([&](float* noise) { direct<<<many, block_size>>>(at.data(), from.data(), noise); });
  try_kernel([&](float* noise) { tiled<<<many, block_size>>>(at.data(), from.data(), noise); });
  try_kernel([&](float* noise) { coarse<<<few, block_size>>>(at.data(), from.data(), noise); });
  try_kernel([&](float* noise) { wide<<<few, block_size>>>(at.data(), from.data(), noise); });
  try_kernel([&](float* noise) { ahead<<<few, block_size>>>(at.data(), from.data(), noise); });
  std::printf("%d wrong results from five kernels\n", wrong);
  return wrong == 0 ? 0 : 1;
}
