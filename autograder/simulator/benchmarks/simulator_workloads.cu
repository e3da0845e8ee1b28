// Workloads for simulator.sh. Usage: WORKLOAD SIZE. Each checks its result, and prints its
// accesses, seconds, peak memory and device memory.
#include <sys/resource.h>

#include <chrono>
#include <gpulab_sim/inspect.hpp>
#include <string>
#include <vector>

constexpr int tile = 16;
constexpr int threads = 256;

__global__ void product(float* c, const float* a, const float* b, int n) {
  __shared__ float left[tile][tile], right[tile][tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
  float sum = 0;
  for (int base = 0; base < n; base += tile) {
    left[y][x] = a[row * n + base + x];
    right[y][x] = b[(base + y) * n + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

template <class T>
__global__ void blur(T* out, const T* in, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    out[i] = in[max(i - 1, 0)] + in[i] + in[min(i + 1, n - 1)];
  }
}

__global__ void total(float* sum, const float* in) {
  float value = in[blockIdx.x * threads + threadIdx.x];
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0U, value, step);
  if (threadIdx.x % 32 == 0) atomicAdd(sum, value);
}

static size_t device_bytes = 0;

template <class T>
static T* filled(size_t count, T value) {
  const std::vector<T> values(count, value);
  T* array = nullptr;
  cudaMalloc(&array, count * sizeof(T));
  cudaMemcpy(array, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
  device_bytes += count * sizeof(T);
  return array;
}

template <class T>
static bool starts_with(const T* array, T expected) {
  T first = 0;
  cudaMemcpy(&first, array, sizeof first, cudaMemcpyDeviceToHost);
  return first == expected;
}

template <class T>
static bool run_blur(int n, int blocks, int block_size) {
  T* out = filled<T>(n, 0);
  blur<<<blocks, block_size>>>(out, filled<T>(n, 1), n);
  return starts_with<T>(out, 3);
}

static bool run(const std::string& workload, int n) {
  if (workload == "floats") return run_blur<float>(n, n / threads, threads);
  if (workload == "bytes") return run_blur<char>(n, n / threads, threads);
  if (workload == "one-warp") return run_blur<float>(n, 1, 32);
  float* out = filled<float>(workload == "product" ? n * n : 1, 0);
  if (workload == "product") {
    product<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(out, filled(n * n, 1.0F),
                                                            filled(n * n, 1.0F), n);
  } else if (workload == "shuffles") {
    total<<<n / threads, threads>>>(out, filled(n, 1.0F));
  }
  return starts_with<float>(out, n);
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const auto start = std::chrono::steady_clock::now();
  gpulab_sim::begin_section();
  const bool right = run(argv[1], std::stoi(argv[2]));
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const double accesses = gpulab_sim::section_total("work") / 1e6;
  printf("| %s | %s | %.1f | %.2f | %.1f | %.0f | %.0f |\n", argv[1], argv[2], accesses,
         time.count(), accesses / time.count(), usage.ru_maxrss / 1024.0,
         64 + 16.0 * device_bytes / (1 << 20));
  cudaDeviceReset();
  return right && gpulab_sim::error_count() == 0 ? 0 : 1;
}
