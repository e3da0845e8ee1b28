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

__global__ void add_three(const float* a, const float* b, float* c, int count) {
  for (int i = thread_number(); i < count; i += gridDim.x * blockDim.x) c[i] = a[i] + b[i];
}

__global__ void own_piece(const float* in, float* out, int length) {
  for (int i = thread_number() * length; i < (thread_number() + 1) * length; ++i)
    out[i] = 2 * in[i];
}

__global__ void every_16th_store(float* out) { out[16 * thread_number()] = 1; }

__global__ void to_grey(const unsigned char* rgb, unsigned char* grey) {
  const int i = thread_number();
  grey[i] = static_cast<unsigned char>(0.21f * rgb[3 * i] + 0.71f * rgb[3 * i + 1] +
                                       0.07f * rgb[3 * i + 2]);
}

__global__ void turn(const float* in, float* out) {
  const int x = blockIdx.x * 16 + threadIdx.x;
  const int y = blockIdx.y * 16 + threadIdx.y;
  out[y * side + x] = in[x * side + side - 1 - y];
}

__global__ void heat_3d(const float* in, float* out) {
  constexpr int row = 160;
  constexpr int plane = row * row;
  const int i = thread_number() + plane;
  out[i] = 0.4f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - row] + in[i + row] +
                                  in[i - plane] + in[i + plane]);
}

__constant__ float taps[64];

__global__ void filter(const float* in, float* out) {
  __shared__ float tile[256 + 64];
  for (int i = threadIdx.x; i < 256 + 64; i += 256) tile[i] = in[blockIdx.x * 256 + i];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 64; ++k) sum += taps[k] * tile[threadIdx.x + k];
  out[thread_number()] = sum;
}

__global__ void sum_interleaved(const float* in, float* out) {
  __shared__ float sums[256];
  sums[threadIdx.x] = in[thread_number()];
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    if (threadIdx.x % (2 * step) == 0) sums[threadIdx.x] += sums[threadIdx.x + step];
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void sum_by_warps(const float* in, float* total) {
  float sum = in[thread_number()];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

__global__ void count_letters(const unsigned char* text, int* counts) {
  atomicAdd(&counts[text[4 * thread_number()] % 26], 1);
}

__global__ void keep_small(const float* in, float* out, int* count) {
  const float value = in[thread_number()];
  if (value < 0.1f) out[atomicAdd(count, 1)] = value;
}

__global__ void sum_columns(const float* matrix, float* sums) {
  float sum = 0;
  for (int row = 0; row < side; ++row) sum += matrix[row * side + thread_number()];
  sums[thread_number()] = sum;
}

__global__ void compare_and_swap(int* keys, int distance) {
  const int i = thread_number();
  const int partner = i ^ distance;
  if (partner > i && keys[i] > keys[partner]) {
    const int larger = keys[i];
    keys[i] = keys[partner];
    keys[partner] = larger;
  }
}

__global__ void search(const float* table, const float* wanted, int* places) {
  int low = 0;
  int high = n;
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    if (table[middle] + static_cast<float>(middle) < wanted[thread_number()] * n) {
      low = middle;
    } else {
      high = middle;
    }
  }
  places[thread_number()] = low;
}

__global__ void embed(const int* words, const float* table, float* out) {
  out[thread_number()] = table[words[blockIdx.x] % 65536 * 128 + threadIdx.x];
}

__global__ void gelu(const float* in, float* out) {
  const float x = in[thread_number()];
  out[thread_number()] = 0.5f * x * (1 + tanhf(0.79788f * (x + 0.044715f * x * x * x)));
}

__global__ void softmax_by_thread(const float* in, float* out, int width) {
  const float* row = in + thread_number() * width;
  float sum = 0;
  for (int i = 0; i < width; ++i) sum += expf(row[i]);
  for (int i = 0; i < width; ++i) out[thread_number() * width + i] = expf(row[i]) / sum;
}

__global__ void throw_darts(int* hits, int darts) {
  unsigned state = thread_number() * 747796405U + 1;
  int inside = 0;
  for (int i = 0; i < darts; ++i) {
    state = state * 1664525U + 1013904223U;
    const float x = static_cast<float>(state >> 16) / 65536;
    const float y = static_cast<float>(state & 65535) / 65536;
    if (x * x + y * y < 1) ++inside;
  }
  hits[thread_number()] = inside;
}

__global__ void collatz(int* lengths) {
  unsigned long long value = thread_number() + 1;
  int steps = 0;
  while (value != 1) {
    value = value % 2 == 0 ? value / 2 : 3 * value + 1;
    ++steps;
  }
  lengths[thread_number()] = steps;
}

__global__ void nearest_centre(const float2* points, const float2* centres, int* nearest,
                               int count) {
  const float2 point = points[thread_number()];
  float least = 1e30f;
  int best = 0;
  for (int i = 0; i < count; ++i) {
    const float dx = point.x - centres[i].x;
    const float dy = point.y - centres[i].y;
    const float distance = dx * dx + dy * dy;
    if (distance < least) {
      least = distance;
      best = i;
    }
  }
  nearest[thread_number()] = best;
}

__global__ void product_of_doubles(const double* a, double* c, int size) {
  __shared__ double left[32][32];
  __shared__ double right[32][32];
  const int row = blockIdx.y * 32 + threadIdx.y;
  const int col = blockIdx.x * 32 + threadIdx.x;
  double sum = 0;
  for (int start = 0; start < size; start += 32) {
    left[threadIdx.y][threadIdx.x] = a[row * size + start + threadIdx.x];
    right[threadIdx.y][threadIdx.x] = a[(start + threadIdx.y) * size + col];
    __syncthreads();
    for (int k = 0; k < 32; ++k) sum += left[threadIdx.y][k] * right[k][threadIdx.x];
    __syncthreads();
  }
  c[row * size + col] = sum;
}

__global__ void roots(float* out, int rounds) {
  float x = 2;
  for (int i = 0; i < rounds; ++i) x = 0.5f * (x + 7 / x);
  out[thread_number()] = x;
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
  auto* grey = reinterpret_cast<unsigned char*>(out);
  auto* points = reinterpret_cast<float2*>(x);
  auto* doubles = reinterpret_cast<double*>(y);
  time("add_three", [&] { add_three<<<1024, 256>>>(x, x + 2 * n, y, 2 * n); });
  time("add_with_8_blocks", [&] { add_three<<<8, 256>>>(x, x + n, y, n / 4); });
  time("own_piece", [&] { own_piece<<<blocks / 64, 256>>>(x, y, 64); });
  time("every_16th_store", [&] { every_16th_store<<<blocks / 4, 256>>>(y); });
  time("to_grey", [&] { to_grey<<<blocks, 256>>>(bytes, grey); });
  time("turn", [&] { turn<<<dim3(128, 128), dim3(16, 16)>>>(x, y); });
  time("heat_3d", [&] { heat_3d<<<blocks / 2, 512>>>(x, y); });
  time("filter", [&] { filter<<<blocks / 4, 256>>>(x, y); });
  time("sum_interleaved", [&] { sum_interleaved<<<blocks / 2, 256>>>(x, y); });
  time("sum_by_warps", [&] { sum_by_warps<<<blocks / 2, 256>>>(x, y); });
  time("count_letters", [&] { count_letters<<<blocks / 8, 256>>>(bytes, out); });
  time("keep_small", [&] {
    cudaMemsetAsync(out, 0, sizeof(int));
    keep_small<<<blocks, 256>>>(x, y, out);
  });
  time("sum_columns", [&] { sum_columns<<<side / 128, 128>>>(x, y); });
  time("search", [&] { search<<<blocks / 8, 256>>>(x, x + n, out); });
  time("embed", [&] { embed<<<n / 128, 128>>>(keys, x, y); });
  time("compare_and_swap", [&] { compare_and_swap<<<blocks, 256>>>(keys + n, 4); });
  time("gelu", [&] { gelu<<<blocks, 256>>>(x, y); });
  time("softmax_by_thread", [&] { softmax_by_thread<<<32, 128>>>(x, y, 512); });
  time("throw_darts", [&] { throw_darts<<<512, 256>>>(out, 500); });
  time("collatz", [&] { collatz<<<blocks / 16, 256>>>(out); });
  time("nearest_centre", [&] { nearest_centre<<<1024, 256>>>(points, points + n, out, 128); });
  time("product_of_doubles",
       [&] { product_of_doubles<<<dim3(12, 12), dim3(32, 32)>>>(doubles, doubles + n, 384); });
  time("roots", [&] { roots<<<1, 32>>>(y, 10'000); });
  for (void* memory : std::vector<void*>{x, y, keys, out}) cudaFree(memory);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
