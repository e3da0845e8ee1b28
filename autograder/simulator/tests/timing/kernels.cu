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

__global__ void relu(float* values, int count) {
  for (int i = thread_number(); i < count; i += gridDim.x * blockDim.x)
    values[i] = fmaxf(values[i], 0);
}

__global__ void triad(const double* a, const double* b, double* c) {
  c[thread_number()] = a[thread_number()] + 3 * b[thread_number()];
}

__global__ void split_channels(const float* pixels, float* planes, int count) {
  const int i = thread_number();
  for (int channel = 0; channel < 3; ++channel)
    planes[channel * count + i] = pixels[3 * i + channel];
}

__global__ void flip_diagonally(const float* in, float* out) {
  const int x = blockIdx.x * 32 + threadIdx.x;
  const int y = blockIdx.y * 32 + threadIdx.y;
  out[x * side + y] = in[y * side + x];
}

__global__ void rotate(const float* in, float* out) {
  const int x = blockIdx.x * 16 + threadIdx.x;
  const int y = blockIdx.y * 16 + threadIdx.y;
  out[y * side + x] = in[(3 * y + 4 * x) / 5 * 4096 + (3 * x - 4 * y) / 5 + 2048];
}

__global__ void convolve(const float* in, const float* weights, float* out, int width) {
  const int x = blockIdx.x * 32 + threadIdx.x;
  const int y = blockIdx.y * 8 + threadIdx.y;
  float sum = 0;
  for (int row = 0; row < width; ++row) {
    for (int col = 0; col < width; ++col)
      sum += weights[row * width + col] * in[(y + row) * side + x + col];
  }
  out[y * side + x] = sum;
}

__global__ void row_maxima(const float* matrix, float* maxima, int width) {
  __shared__ float best[128];
  float own = 0;
  for (int i = threadIdx.x; i < width; i += blockDim.x)
    own = fmaxf(own, matrix[blockIdx.x * width + i]);
  best[threadIdx.x] = own;
  for (int step = 64; step > 0; step /= 2) {
    __syncthreads();
    if (threadIdx.x < step) best[threadIdx.x] = fmaxf(best[threadIdx.x], best[threadIdx.x + step]);
  }
  if (threadIdx.x == 0) maxima[blockIdx.x] = best[0];
}

__global__ void scan_in_warps(const int* in, int* out) {
  int value = in[thread_number()] % 100;
  for (int step = 1; step < 32; step *= 2) {
    const int left = __shfl_up_sync(~0U, value, step);
    if (threadIdx.x % 32 >= step) value += left;
  }
  out[thread_number()] = value;
}

__global__ void sum_squares(const float* in, float* total) {
  atomicAdd(total, in[thread_number()] * in[thread_number()]);
}

__global__ void count_degrees(const int* edges, int* degrees, int nodes) {
  atomicAdd(&degrees[edges[thread_number()] % nodes], 1);
}

__global__ void look_up(const int* keys, const float* table, float* out) {
  out[thread_number()] = table[keys[thread_number()] % (1 << 20)];
}

__global__ void rank_keys(const int* keys, int* ranks, int count) {
  const int own = keys[thread_number()];
  int smaller = 0;
  for (int i = 0; i < count; ++i) smaller += keys[i] < own ? 1 : 0;
  ranks[thread_number()] = smaller;
}

__global__ void small_products(const float* a, const float* b, float* c) {
  const int first = blockIdx.x * 256;
  float sum = 0;
  for (int k = 0; k < 16; ++k)
    sum += a[first + threadIdx.y * 16 + k] * b[first + k * 16 + threadIdx.x];
  c[first + threadIdx.y * 16 + threadIdx.x] = sum;
}

__global__ void dense_layer(const float* in, const float* weights, float* out, int inputs) {
  float sum = 0;
  for (int i = 0; i < inputs; ++i)
    sum += in[blockIdx.x * inputs + i] * weights[threadIdx.x * inputs + i];
  out[thread_number()] = 1 / (1 + expf(-sum));
}

__global__ void adam(const float* gradients, float* weights, float* means, float* squares) {
  const int i = thread_number();
  means[i] = 0.9f * means[i] + 0.1f * gradients[i];
  squares[i] = 0.999f * squares[i] + 0.001f * gradients[i] * gradients[i];
  weights[i] -= 0.01f * means[i] / (sqrtf(squares[i]) + 1e-8f);
}

__global__ void potential(const float4* atoms, float* out, int count) {
  const float x = 0.001f * static_cast<float>(thread_number());
  float sum = 0;
  for (int i = 0; i < count; ++i) {
    const float4 atom = atoms[i];
    sum += atom.w / sqrtf((atom.x - x) * (atom.x - x) + atom.y * atom.y + atom.z * atom.z);
  }
  out[thread_number()] = sum;
}

__global__ void julia(int* out) {
  float x = 0.003f * static_cast<float>(blockIdx.x * 16 + threadIdx.x) - 1.5f;
  float y = 0.003f * static_cast<float>(blockIdx.y * 16 + threadIdx.y) - 1.5f;
  int step = 0;
  for (; step < 200 && x * x + y * y < 1000; ++step) {
    const float next = x * x - y * y - 0.8f;
    y = 2 * x * y + 0.156f;
    x = next;
  }
  out[(blockIdx.y * 16 + threadIdx.y) * 1024 + blockIdx.x * 16 + threadIdx.x] = step;
}

__global__ void xorshift(int* out, int rounds) {
  unsigned bits = thread_number() + 1;
  for (int i = 0; i < rounds; ++i) {
    bits ^= bits << 13;
    bits ^= bits >> 17;
    bits ^= bits << 5;
  }
  out[thread_number()] = static_cast<int>(bits);
}

__global__ void two_paths(const float* in, float* out) {
  float value = in[thread_number()];
  if (threadIdx.x % 2 == 0) {
    for (int i = 0; i < 200; ++i) value = value * 0.99f + 0.1f;
  } else {
    for (int i = 0; i < 200; ++i) value = value * value - 0.5f;
  }
  out[thread_number()] = value;
}

__global__ void serial_maximum(const float* in, float* out, int count) {
  float best = 0;
  for (int i = 0; i < count; ++i) best = fmaxf(best, in[i]);
  *out = best;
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
  constexpr int blocks = n / 256;

  std::puts("name,microseconds");
  auto* doubles = reinterpret_cast<double*>(y);
  const dim3 square(16, 16);
  time("relu", [&] { relu<<<2048, 256>>>(x, 4 * n); });
  time("relu_with_16_blocks", [&] { relu<<<16, 128>>>(x, n / 2); });
  time("triad", [&] { triad<<<blocks / 2, 256>>>(doubles, doubles + n / 2, doubles + n); });
  time("split_channels", [&] { split_channels<<<blocks, 256>>>(x, y, n); });
  time("flip_diagonally", [&] { flip_diagonally<<<dim3(64, 64), dim3(32, 32)>>>(x, y); });
  time("rotate", [&] { rotate<<<dim3(128, 128), square>>>(x, y); });
  time("convolve", [&] { convolve<<<dim3(32, 128), dim3(32, 8)>>>(x, x, y, 7); });
  time("row_maxima", [&] { row_maxima<<<4096, 128>>>(x, y, 4096); });
  time("row_maxima_of_8", [&] { row_maxima<<<8, 128>>>(x, y, 65536); });
  time("scan_in_warps", [&] { scan_in_warps<<<blocks / 2, 256>>>(keys, out); });
  time("sum_squares", [&] { sum_squares<<<256, 256>>>(x, y); });
  time("count_degrees", [&] { count_degrees<<<blocks, 256>>>(keys, out, 1'000'003); });
  time("look_up", [&] { look_up<<<blocks, 256>>>(keys, x, y); });
  time("rank_keys", [&] { rank_keys<<<32, 256>>>(keys, out, 8192); });
  time("small_products", [&] { small_products<<<blocks, square>>>(x, x + n, y); });
  time("dense_layer", [&] { dense_layer<<<128, 256>>>(x, x + n, y, 784); });
  time("adam", [&] { adam<<<blocks, 256>>>(x, y, y + n, y + 2 * n); });
  time("potential", [&] { potential<<<512, 256>>>(reinterpret_cast<float4*>(x), y, 256); });
  time("julia", [&] { julia<<<dim3(64, 64), square>>>(out); });
  time("xorshift", [&] { xorshift<<<1056, 256>>>(out, 256); });
  time("two_paths", [&] { two_paths<<<blocks / 4, 256>>>(x, y); });
  time("serial_maximum", [&] { serial_maximum<<<1, 1>>>(x, y, 100'000); });
  for (void* memory : std::vector<void*>{x, y, keys, out}) cudaFree(memory);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
