// Kernels of many kinds, which time themselves. On a GPU this prints times.csv. On the simulator it
// prints the estimates. No constant of the model comes from these.
#include <cuda_fp16.h>
#include <mma.h>

#include <algorithm>
#include <cstdio>
#include <vector>

namespace {

constexpr int n = 1 << 22;
constexpr int side = 2048;

__device__ int thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void saxpy(const float* x, float* y) {
  const int i = thread_number();
  y[i] = 2 * x[i] + y[i];
}

__global__ void every_32nd(const float* x, float* y) {
  y[thread_number()] = x[32 * thread_number()];
}

__global__ void gather(const int* places, const float* x, float* y) {
  y[thread_number()] = x[places[thread_number()]];
}

__global__ void scatter(const int* places, float* y) { y[places[thread_number()]] = 1; }

struct Body {
  float x, y, z, vx, vy, vz, mass;
};

__global__ void move_structs(Body* bodies) {
  Body& body = bodies[thread_number()];
  body.x += 0.1f * body.vx;
  body.y += 0.1f * body.vy;
}

__global__ void stencil(const float* in, float* out) {
  const int x = blockIdx.x * 16 + threadIdx.x;
  const int y = blockIdx.y * 16 + threadIdx.y;
  if (x == 0 || y == 0 || x == side - 1 || y == side - 1) return;
  const int i = y * side + x;
  out[i] = 0.25f * (in[i - 1] + in[i + 1] + in[i - side] + in[i + side]);
}

__global__ void blur_bytes(const unsigned char* in, unsigned char* out, int radius) {
  const int x = blockIdx.x * 32 + threadIdx.x;
  const int y = blockIdx.y * 8 + threadIdx.y;
  int sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      sum += in[min(max(y + dy, 0), 1023) * 1024 + min(max(x + dx, 0), 1023)];
    }
  }
  out[y * 1024 + x] = sum / ((2 * radius + 1) * (2 * radius + 1));
}

__global__ void mandelbrot(int* out) {
  const int i = thread_number();
  const float cx = static_cast<float>(i % 1024) * 0.003f - 2;
  const float cy = static_cast<float>(i / 1024) * 0.006f - 1.5f;
  float x = 0;
  float y = 0;
  int steps = 0;
  while (steps < 1000 && x * x + y * y < 4) {
    const float next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
    ++steps;
  }
  out[i] = steps;
}

__global__ void attract(const float4* bodies, float* pull, int count) {
  __shared__ float4 tile[128];
  const float4 own = bodies[thread_number()];
  float sum = 0;
  for (int start = 0; start < count; start += 128) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
    for (const float4 other : tile) {
      const float dx = other.x - own.x;
      const float dy = other.y - own.y;
      const float inverse = rsqrtf(dx * dx + dy * dy + 0.01f);
      sum += other.w * dx * inverse * inverse * inverse;
    }
    __syncthreads();
  }
  pull[thread_number()] = sum;
}

__global__ void functions(const float* x, float* y) {
  float value = x[thread_number()];
  for (int i = 0; i < 16; ++i) value = sinf(value) + expf(-value) / (1 + value * value);
  y[thread_number()] = value;
}

__global__ void doubles(const float* x, float* y) {
  double value = x[thread_number()];
  for (int i = 0; i < 256; ++i) value = 3.7 * value * (1 - value);
  y[thread_number()] = static_cast<float>(value);
}

__global__ void hash(int* out) {
  unsigned bits = thread_number();
  for (int i = 0; i < 128; ++i) bits = (bits ^ bits >> 15) * 0x85ebca6bU + 1;
  out[thread_number()] = static_cast<int>(bits);
}

__global__ void count_large(const float* x, int* count) {
  if (x[thread_number()] > 0.5f) atomicAdd(count, 1);
}

__global__ void many_bins(const int* keys, int* bins) {
  atomicAdd(&bins[keys[thread_number()] % 65536], 1);
}

__global__ void few_float_bins(const int* keys, const float* x, float* out) {
  __shared__ float bins[8];
  if (threadIdx.x < 8) bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[keys[thread_number()] % 8], x[thread_number()]);
  __syncthreads();
  if (threadIdx.x < 8) out[8 * blockIdx.x + threadIdx.x] = bins[threadIdx.x];
}

__global__ void one_thread(const float* x, float* y, int count) {
  for (int i = 0; i < count; ++i) y[i] = x[i] + y[i];
}

__global__ void follow(const int* places, int* out) {
  int at = thread_number() + 1;
  for (int i = 0; i < 200; ++i) at = places[at];
  out[thread_number()] = at;
}

__global__ void scan_blocks(const float* x, float* y) {
  __shared__ float sums[512];
  sums[threadIdx.x] = x[thread_number()];
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    const float left = threadIdx.x >= step ? sums[threadIdx.x - step] : 0;
    __syncthreads();
    sums[threadIdx.x] += left;
  }
  y[thread_number()] = sums[threadIdx.x];
}

__global__ void sparse_rows(const int* columns, const float* x, float* y, int length) {
  float sum = 0;
  for (int j = thread_number() * length; j < (thread_number() + 1) * length; ++j) {
    sum += x[j] * x[columns[j] % 65536];
  }
  y[thread_number()] = sum;
}

__global__ void warp_for_a_row(const float* matrix, const float* x, float* y, int width) {
  const int row = thread_number() / 32;
  float sum = 0;
  for (int i = threadIdx.x % 32; i < width; i += 32) sum += matrix[row * width + i] * x[i];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0U, sum, step);
  if (threadIdx.x % 32 == 0) y[row] = sum;
}

__global__ void fragments(const half* a, float* c, int size) {
  using namespace nvcuda::wmma;
  const int top = thread_number() / 32 / (size / 16) * 16;
  const int left = thread_number() / 32 % (size / 16) * 16;
  fragment<matrix_a, 16, 16, 16, half, row_major> from_a;
  fragment<matrix_b, 16, 16, 16, half, row_major> from_b;
  fragment<accumulator, 16, 16, 16, float> sums;
  fill_fragment(sums, 0);
  for (int k = 0; k < size; k += 16) {
    load_matrix_sync(from_a, a + top * size + k, size);
    load_matrix_sync(from_b, a + k * size + left, size);
    mma_sync(sums, from_a, from_b, sums);
  }
  store_matrix_sync(c + top * size + left, sums, size, mem_row_major);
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
  static const float* const filler = allocate<float>(32 * n + 8 * n);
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
  auto* halves = allocate<half>(n);
  cudaMemcpy(x, fractions.data(), 4 * n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(keys, numbers.data(), 4 * n * sizeof(int), cudaMemcpyHostToDevice);
  const auto* bytes = reinterpret_cast<unsigned char*>(keys);
  constexpr int blocks = n / 256;

  std::puts("name,microseconds");
  time("tiny", [&] { saxpy<<<1, 32>>>(x, y); });
  time("saxpy", [&] { saxpy<<<2 * blocks, 256>>>(x, y); });
  time("small_blocks", [&] { saxpy<<<n / 32, 32>>>(x, y); });
  time("every_32nd", [&] { every_32nd<<<blocks / 8, 256>>>(x, y); });
  time("gather", [&] { gather<<<blocks / 2, 256>>>(keys, x, y); });
  time("scatter", [&] { scatter<<<blocks / 2, 256>>>(keys, y); });
  time("move_structs", [&] { move_structs<<<blocks / 2, 256>>>(reinterpret_cast<Body*>(y)); });
  time("stencil", [&] { stencil<<<dim3(128, 128), dim3(16, 16)>>>(x, y); });
  time("blur_bytes", [&] {
    blur_bytes<<<dim3(32, 128), dim3(32, 8)>>>(bytes, reinterpret_cast<unsigned char*>(out), 3);
  });
  time("mandelbrot", [&] { mandelbrot<<<blocks / 8, 256>>>(out); });
  time("attract", [&] { attract<<<32, 128>>>(reinterpret_cast<float4*>(x), y, 4096); });
  time("functions", [&] { functions<<<blocks / 4, 256>>>(x, y); });
  time("doubles", [&] { doubles<<<blocks / 8, 256>>>(x, y); });
  time("hash", [&] { hash<<<blocks / 4, 256>>>(out); });
  time("count_large", [&] { count_large<<<blocks, 256>>>(x, out); });
  time("many_bins", [&] { many_bins<<<blocks, 256>>>(keys, out); });
  time("few_float_bins", [&] { few_float_bins<<<blocks / 4, 256>>>(keys, x, y); });
  time("one_thread", [&] { one_thread<<<1, 1>>>(x, y, 20'000); });
  time("follow", [&] { follow<<<1, 32>>>(keys, out); });
  time("scan_blocks", [&] { scan_blocks<<<blocks / 4, 512>>>(x, y); });
  time("sparse_rows", [&] { sparse_rows<<<blocks / 32, 256>>>(keys, x, y, 32); });
  time("warp_for_a_row", [&] { warp_for_a_row<<<512, 256>>>(x, x, y, 4096); });
  time("fragments", [&] { fragments<<<288, 256>>>(halves, y, 768); });
  for (void* memory : std::vector<void*>{x, y, keys, out, halves}) cudaFree(memory);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
