// Kernels of many kinds, which time themselves. On a GPU this prints times.csv. On the simulator it
// prints the estimates. No constant of the model comes from these.
#include <algorithm>
#include <cstdio>
#include <vector>

namespace {

constexpr int n = 1 << 22;
constexpr int side = 2048;

__device__ int thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void every_32nd(const float* x, float* y) {
  y[thread_number()] = x[32 * thread_number()];
}

__global__ void reverse(const float* in, float* out) {
  out[thread_number()] = in[n - 1 - thread_number()];
}

__global__ void interleave(const float* left, const float* right, float2* both) {
  both[thread_number()] = {left[thread_number()], right[thread_number()]};
}

__global__ void add_down_columns(const float* a, const float* b, float* c) {
  const int i = (blockIdx.x * 16 + threadIdx.x) * side + blockIdx.y * 16 + threadIdx.y;
  c[i] = a[i] + b[i];
}

__global__ void shrink_picture(const float* in, float* out) {
  const int x = thread_number() % 1024;
  const int y = thread_number() / 1024;
  const float* corner = in + 4 * y * 4096 + 4 * x;
  float sum = 0;
  for (int row = 0; row < 4; ++row) {
    for (int col = 0; col < 4; ++col) sum += corner[row * 4096 + col];
  }
  out[thread_number()] = sum / 16;
}

__global__ void life(const unsigned char* cells, unsigned char* next) {
  const int x = blockIdx.x * 32 + threadIdx.x;
  const int y = blockIdx.y * 8 + threadIdx.y;
  int alive = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      alive += cells[(y + dy + side) % side * side + (x + dx + side) % side] & 1;
    }
  }
  next[y * side + x] = alive == 3 || (alive == 4 && (cells[y * side + x] & 1) != 0) ? 1 : 0;
}

__global__ void dot(const float* a, const float* b, float* total, int count) {
  __shared__ float sums[256];
  float sum = 0;
  for (int i = thread_number(); i < count; i += gridDim.x * blockDim.x) sum += a[i] * b[i];
  sums[threadIdx.x] = sum;
  for (unsigned step = blockDim.x / 2; step > 0; step /= 2) {
    __syncthreads();
    if (threadIdx.x < step) sums[threadIdx.x] += sums[threadIdx.x + step];
  }
  if (threadIdx.x == 0) atomicAdd(total, sums[0]);
}

__global__ void largest(const int* keys, int* result) { atomicMax(result, keys[thread_number()]); }

__global__ void deposit(const int* cells, const float* charges, float* grid) {
  atomicAdd(&grid[cells[thread_number()] % 4096], charges[thread_number()]);
}

__global__ void count_bytes(const unsigned char* bytes, int* counts, int length) {
  __shared__ int own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = thread_number(); i < length; i += gridDim.x * 256) atomicAdd(&own[bytes[i]], 1);
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

__global__ void one_bank(const float* in, float* out, int rounds) {
  __shared__ float table[32][32];
  for (int i = threadIdx.x; i < 1024; i += 256) table[i / 32][i % 32] = in[i];
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < rounds; ++i) sum += table[threadIdx.x % 32][i % 32];
  out[thread_number()] = sum;
}

__global__ void sort_in_block(const int* in, int* out) {
  __shared__ int keys[256];
  keys[threadIdx.x] = in[thread_number()];
  for (int round = 0; round < 256; ++round) {
    __syncthreads();
    const int i = threadIdx.x;
    if (i % 2 == round % 2 && i < 255 && keys[i] > keys[i + 1]) {
      const int larger = keys[i];
      keys[i] = keys[i + 1];
      keys[i + 1] = larger;
    }
  }
  __syncthreads();
  out[thread_number()] = keys[threadIdx.x];
}

__global__ void matrix_by_vector(const float* matrix, const float* x, float* y, int width) {
  float sum = 0;
  for (int i = 0; i < width; ++i) sum += matrix[thread_number() * width + i] * x[i];
  y[thread_number()] = sum;
}

__global__ void padded_rows(const int* columns, const float* values, float* y, int rows) {
  float sum = 0;
  for (int i = thread_number(); i < 8 * rows; i += rows) sum += values[i] * values[columns[i] % n];
  y[thread_number()] = sum;
}

__global__ void shortest_paths(float* distances, int via) {
  const int from = thread_number() / side;
  const int to = thread_number() % side;
  const float detour = distances[from * side + via] + distances[via * side + to];
  if (detour < distances[thread_number()]) distances[thread_number()] = detour;
}

__global__ void price_options(const float* in, float* out) {
  const float price = 5 + 25 * in[thread_number()];
  const float years = 1 + in[n + thread_number()];
  const float spread = 0.3f * sqrtf(years);
  const float d = (logf(price / 20) + 0.065f * years) / spread;
  out[thread_number()] = price * (1 + erff(0.7071f * d)) -
                         20 * expf(-0.02f * years) * (1 + erff(0.7071f * (d - spread)));
}

__global__ void fourier(const float* in, float2* out, int count) {
  float2 sum = {0, 0};
  for (int i = 0; i < count; ++i) {
    const float angle = 0.001f * static_cast<float>(i * thread_number() % 6283);
    sum.x += in[i] * __cosf(angle);
    sum.y += in[i] * __sinf(angle);
  }
  out[thread_number()] = sum;
}

__global__ void is_prime(int* out) {
  const int number = 1'000'001 + 2 * thread_number();
  int divisor = 3;
  while (divisor * divisor <= number && number % divisor != 0) divisor += 2;
  out[thread_number()] = divisor * divisor > number ? 1 : 0;
}

__global__ void integrate(double* out, int steps) {
  double sum = 0;
  for (int i = 0; i < steps; ++i) {
    const double x = (thread_number() * steps + i + 0.5) * 1e-7;
    sum += 4 / (1 + x * x);
  }
  out[thread_number()] = sum;
}

__global__ void orbit(float2* places, int steps) {
  float x = 1;
  float y = 0;
  for (int i = 0; i < steps; ++i) {
    x = x - 0.01f * y;
    y = y + 0.01f * x;
  }
  places[thread_number()] = {x, y};
}

__global__ void running_sum(const float* in, float* out, int count) {
  float sum = 0;
  for (int i = 0; i < count; ++i) out[i] = sum += in[i];
}

template <typename T>
T* allocate(std::size_t count) {
  T* memory = nullptr;
  cudaMalloc(&memory, count * sizeof(T));
  cudaMemset(memory, 0, count * sizeof(T));
  return memory;
}

/// The median time of a launch, from a cold cache.
template <typename Launch>
void time(const char* name, Launch launch) {
#ifdef GPULAB_SIMULATOR
  std::vector<float> times(1);
#else
  std::vector<float> times(9);
  static const float* const filler = allocate<float>(32 * n);
  static float* const sink = allocate<float>(n);
#endif
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  for (float& milliseconds : times) {
#ifndef GPULAB_SIMULATOR
    every_32nd<<<n / 256, 256>>>(filler, sink);
#endif
    cudaEventRecord(start);
    launch();
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&milliseconds, start, stop);
  }
  std::sort(times.begin(), times.end());
  std::printf("%s,%.1f\n", name, 1000 * times[times.size() / 2]);
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
}

}  // namespace

int main() {
  std::vector<int> numbers(4 * n);
  std::vector<float> fractions(4 * n);
  unsigned state = 7;
  for (int i = 0; i < 4 * n; ++i) {
    state = state * 22695477U + 1;
    numbers[i] = static_cast<int>(state >> 8);
    fractions[i] = static_cast<float>(numbers[i]) / (4 * n);
  }
  auto* x = allocate<float>(4 * n);
  auto* y = allocate<float>(4 * n);
  auto* keys = allocate<int>(4 * n);
  auto* out = allocate<int>(n);
  cudaMemcpy(x, fractions.data(), 4 * n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(keys, numbers.data(), 4 * n * sizeof(int), cudaMemcpyHostToDevice);
  const auto* bytes = reinterpret_cast<unsigned char*>(keys);
  constexpr int blocks = n / 256;

  std::puts("name,microseconds");
  auto* pairs = reinterpret_cast<float2*>(y);
  const dim3 tiles(128, 128);
  time("reverse", [&] { reverse<<<blocks, 256>>>(x, y); });
  time("interleave", [&] { interleave<<<blocks / 4, 1024>>>(x, x + n, pairs); });
  time("add_down_columns", [&] { add_down_columns<<<tiles, dim3(16, 16)>>>(x, x + n, y); });
  time("shrink_picture", [&] { shrink_picture<<<blocks / 4, 256>>>(x, y); });
  time("life",
       [&] { life<<<dim3(64, 256), dim3(32, 8)>>>(bytes, reinterpret_cast<unsigned char*>(out)); });
  time("dot", [&] { dot<<<1024, 256>>>(x, x + 2 * n, y, 2 * n); });
  time("dot_with_4_blocks", [&] { dot<<<4, 256>>>(x, x + n, y, n); });
  time("largest", [&] { largest<<<blocks / 2, 256>>>(keys, out); });
  time("deposit", [&] { deposit<<<blocks / 2, 256>>>(keys, x, y); });
  time("count_bytes", [&] { count_bytes<<<528, 256>>>(bytes, out, 4 * n); });
  time("one_bank", [&] { one_bank<<<1024, 256>>>(x, y, 64); });
  time("sort_in_block", [&] { sort_in_block<<<264, 256>>>(keys, out); });
  time("matrix_by_vector", [&] { matrix_by_vector<<<64, 64>>>(x, x, y, 2048); });
  time("padded_rows", [&] { padded_rows<<<blocks / 8, 256>>>(keys, x, y, n / 8); });
  time("shortest_paths", [&] { shortest_paths<<<blocks, 256>>>(y + 2 * n, 7); });
  time("price_options", [&] { price_options<<<blocks, 256>>>(x, y); });
  time("fourier", [&] { fourier<<<256, 128>>>(x, pairs, 1024); });
  time("is_prime", [&] { is_prime<<<1024, 256>>>(out); });
  time("integrate", [&] { integrate<<<1024, 256>>>(reinterpret_cast<double*>(y), 128); });
  time("orbit", [&] { orbit<<<1056, 256>>>(pairs, 500); });
  time("orbit_with_1_block", [&] { orbit<<<1, 64>>>(pairs, 50'000); });
  time("running_sum", [&] { running_sum<<<1, 1>>>(x, y, 50'000); });
  for (void* memory : std::vector<void*>{x, y, keys, out}) cudaFree(memory);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
