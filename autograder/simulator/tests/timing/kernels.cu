// Kernels of an introductory course, which time themselves. On a GPU this prints times.csv. On the
// simulator it prints the estimates. No constant of the model comes from these.
#include <algorithm>
#include <cstdio>
#include <vector>

namespace {

constexpr int n = 1 << 22;
constexpr int tile = 16;

__device__ int global_x() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ int global_y() { return blockIdx.y * blockDim.y + threadIdx.y; }

__device__ float warp_sum(float value) {
  for (int step = 16; step > 0; step /= 2) value += __shfl_xor_sync(~0U, value, step);
  return value;
}

__global__ void cross_fade(const uchar4* a, const uchar4* b, uchar4* out, float weight) {
  const uchar4 p = a[global_x()];
  const uchar4 q = b[global_x()];
  out[global_x()] = make_uchar4(p.x + weight * (q.x - p.x), p.y + weight * (q.y - p.y),
                                p.z + weight * (q.z - p.z), 255);
}

__global__ void grayscale(const unsigned char* rgb, unsigned char* gray, int width) {
  const int i = global_y() * width + global_x();
  gray[i] = 0.21f * rgb[3 * i] + 0.72f * rgb[3 * i + 1] + 0.07f * rgb[3 * i + 2];
}

__global__ void bilinear_resize(const float* in, float* out, int in_width, int out_width,
                                float scale) {
  const float x = global_x() * scale;
  const float y = global_y() * scale;
  const int col = x;
  const int row = y;
  const float* upper = in + row * in_width + col;
  const float* lower = upper + in_width;
  const float top = upper[0] + (x - col) * (upper[1] - upper[0]);
  const float bottom = lower[0] + (x - col) * (lower[1] - lower[0]);
  out[global_y() * out_width + global_x()] = top + (y - row) * (bottom - top);
}

__global__ void heat_step(const float* in, float* out, int side) {
  const int x = global_x();
  const int y = global_y();
  const int z = blockIdx.z;
  if (x < 1 || x >= side - 1 || y < 1 || y >= side - 1 || z < 1 || z >= side - 1) return;
  const int plane = side * side;
  const int i = z * plane + y * side + x;
  const float around =
      in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + in[i - plane] + in[i + plane];
  out[i] = in[i] + 0.1f * (around - 6 * in[i]);
}

/// The input is already padded.
__global__ void reverb(const float* in, const float* response, float* out, int taps) {
  const int i = global_x();
  float sum = 0;
  for (int k = 0; k < taps; ++k) sum += response[k] * in[i + taps - 1 - k];
  out[i] = sum;
}

/// A thread per row of a matrix in compressed sparse rows.
__global__ void sparse_product(const int* starts, const int* cols, const float* values,
                               const float* x, float* y) {
  const int row = global_x();
  float sum = 0;
  for (int i = starts[row]; i < starts[row + 1]; ++i) sum += values[i] * x[cols[i]];
  y[row] = sum;
}

__global__ void tiled_product(const float* a, const float* b, float* c, int inner, int width) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  float sum = 0;
  for (int first = 0; first < inner; first += tile) {
    a_tile[y][x] = a[global_y() * inner + first + x];
    b_tile[y][x] = b[(first + y) * width + global_x()];
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  c[global_y() * width + global_x()] = sum;
}

__global__ void column_means(const float* matrix, float* means, int width, int height) {
  float sum = 0;
  for (int row = 0; row < height; ++row) sum += matrix[row * width + global_x()];
  means[global_x()] = sum / height;
}

__global__ void squared_error(const float* a, const float* b, float* total, int count) {
  float sum = 0;
  for (int i = global_x(); i < count; i += gridDim.x * blockDim.x)
    sum += (a[i] - b[i]) * (a[i] - b[i]);
  sum = warp_sum(sum);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

/// The first reduction of most tutorials, for blocks of 512 threads.
__global__ void interleaved_sum(const int* in, int* sums) {
  __shared__ int part[512];
  const int t = threadIdx.x;
  part[t] = in[global_x()];
  for (int step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    if (t % (2 * step) == 0) part[t] += part[t + step];
  }
  if (t == 0) sums[blockIdx.x] = part[0];
}

/// One block of 1024 threads scans the array, a piece at a time.
__global__ void running_total(const float* in, float* out, int count) {
  __shared__ float part[1024];
  const int t = threadIdx.x;
  float carry = 0;
  for (int i = t; i < count; i += 1024) {
    part[t] = in[i];
    __syncthreads();
    for (int step = 1; step < 1024; step *= 2) {
      const float left = t >= step ? part[t - step] : 0;
      __syncthreads();
      part[t] += left;
      __syncthreads();
    }
    out[i] = carry + part[t];
    carry += part[1023];
    __syncthreads();
  }
}

/// A block of 256 threads counts in shared memory first.
__global__ void byte_histogram(const unsigned char* bytes, int* counts, int count) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  for (int i = global_x(); i < count; i += gridDim.x * blockDim.x) atomicAdd(&bins[bytes[i]], 1);
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], bins[threadIdx.x]);
}

/// Each particle adds its mass to the cell that it is in.
__global__ void deposit_mass(const float4* particles, float* cells, int side) {
  const float4 particle = particles[global_x()];
  const int x = particle.x * side;
  const int y = particle.y * side;
  const int z = particle.z * side;
  atomicAdd(&cells[(z * side + y) * side + x], particle.w);
}

__global__ void binary_search(const int* sorted, const int* keys, int* places, int count) {
  const int key = keys[global_x()];
  int low = 0;
  int high = count;
  while (low < high) {
    const int middle = (low + high) / 2;
    if (sorted[middle] < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  places[global_x()] = low;
}

/// One step of Floyd and Warshall. No distance is negative, so row and column `via` do not change.
__global__ void shorten_paths(int* distances, int count, int via) {
  const int from = global_y();
  const int to = global_x();
  const int detour = distances[from * count + via] + distances[via * count + to];
  if (detour < distances[from * count + to]) distances[from * count + to] = detour;
}

__global__ void gravity(const float4* bodies, float4* pulls, int count) {
  const float4 self = bodies[global_x()];
  float4 pull = {0, 0, 0, 0};
  for (int i = 0; i < count; ++i) {
    const float4 other = bodies[i];
    const float dx = other.x - self.x;
    const float dy = other.y - self.y;
    const float dz = other.z - self.z;
    const float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.001f);
    const float strength = other.w * inverse * inverse * inverse;
    pull.x += strength * dx;
    pull.y += strength * dy;
    pull.z += strength * dz;
  }
  pulls[global_x()] = pull;
}

__global__ void adam_step(const float* gradients, float* weights, float* means, float* squares,
                          float rate) {
  const int i = global_x();
  const float gradient = gradients[i];
  const float mean = 0.9f * means[i] + 0.1f * gradient;
  const float square = 0.999f * squares[i] + 0.001f * gradient * gradient;
  means[i] = mean;
  squares[i] = square;
  weights[i] -= rate * mean / (sqrtf(square) + 1e-8f);
}

/// A thread per row.
__global__ void softmax(const float* in, float* out, int classes) {
  const float* row = in + global_x() * classes;
  float largest = row[0];
  for (int i = 1; i < classes; ++i) largest = fmaxf(largest, row[i]);
  float sum = 0;
  for (int i = 0; i < classes; ++i) sum += expf(row[i] - largest);
  for (int i = 0; i < classes; ++i) out[global_x() * classes + i] = expf(row[i] - largest) / sum;
}

/// A warp per row.
__global__ void rms_norm(const float* in, const float* gains, float* out, int width) {
  const int first = global_y() * width;
  float sum = 0;
  for (int i = threadIdx.x; i < width; i += 32) sum += in[first + i] * in[first + i];
  const float scale = rsqrtf(warp_sum(sum) / width + 1e-5f);
  for (int i = threadIdx.x; i < width; i += 32) out[first + i] = in[first + i] * scale * gains[i];
}

/// A thread per path of a share's price, with a random step for each day.
__global__ void asian_option(float* payoffs, int days, float drift, float volatility) {
  unsigned state = 2654435761U * global_x();
  const auto uniform = [&] {
    state = 1664525 * state + 1013904223;
    return ((state >> 8) + 1) / 16777216.0f;
  };
  float price = 100;
  float sum = 0;
  for (int day = 0; day < days; ++day) {
    const float radius = sqrtf(-2 * logf(uniform()));
    price *= expf(drift + volatility * radius * cosf(6.2831853f * uniform()));
    sum += price;
  }
  payoffs[global_x()] = fmaxf(sum / days - 100, 0);
}

/// The midpoint rule for 4 / (1 + x * x).
__global__ void integrate_pi(double* parts, int steps) {
  double sum = 0;
  for (int i = global_x(); i < steps; i += gridDim.x * blockDim.x) {
    const double x = (i + 0.5) / steps;
    sum += 4 / (1 + x * x);
  }
  parts[global_x()] = sum / steps;
}

__global__ void count_primes(int* count) {
  const int number = global_x() + 2;
  for (int divisor = 2; divisor * divisor <= number; ++divisor)
    if (number % divisor == 0) return;
  atomicAdd(count, 1);
}

/// Parallel rays along z, one for each pixel. A sphere's `w` scales its radius.
__global__ void trace_spheres(const float4* spheres, float* image, int count, int side) {
  const float x = (global_x() + 0.5f) / side;
  const float y = (global_y() + 0.5f) / side;
  float nearest = -1;
  float shade = 0;
  for (int i = 0; i < count; ++i) {
    const float4 sphere = spheres[i];
    const float radius = 0.02f + 0.1f * sphere.w;
    const float dx = x - sphere.x;
    const float dy = y - sphere.y;
    if (dx * dx + dy * dy >= radius * radius) continue;
    const float dz = sqrtf(radius * radius - dx * dx - dy * dy);
    if (sphere.z + dz > nearest) {
      nearest = sphere.z + dz;
      shade = dz / radius;
    }
  }
  image[global_y() * side + global_x()] = shade;
}

/// A block per problem, and a thread for each capacity below 512.
__global__ void knapsack(const unsigned char* weights, const float* values, float* totals,
                         int items) {
  __shared__ float best[512];
  const int t = threadIdx.x;
  best[t] = 0;
  __syncthreads();
  for (int i = blockIdx.x * items; i < (blockIdx.x + 1) * items; ++i) {
    const float with_item = weights[i] <= t ? best[t - weights[i]] + values[i] : 0;
    __syncthreads();
    best[t] = fmaxf(best[t], with_item);
    __syncthreads();
  }
  totals[global_x()] = best[t];
}

#ifndef GPULAB_SIMULATOR
__global__ void evict_cache(const float* filler, float* sink) {
  sink[global_x()] = filler[32 * global_x()];
}
#endif

template <typename T>
T* allocate(std::size_t count) {
  T* memory = nullptr;
  cudaMalloc(&memory, count * sizeof(T));
  cudaMemset(memory, 0, count * sizeof(T));
  return memory;
}

template <typename T>
T* upload(const std::vector<T>& values) {
  T* memory = allocate<T>(values.size());
  cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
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
    evict_cache<<<n / 256, 256>>>(filler, sink);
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
  constexpr int rows = 1 << 17;
  unsigned state = 3;
  const auto random_below = [&](int limit) {
    state = 1664525 * state + 1013904223;
    return static_cast<int>(state >> 8) % limit;
  };
  std::vector<float> fractions(2 * n);
  std::vector<unsigned char> pixels(6 * n);
  std::vector<int> numbers(n);
  std::vector<int> ascending(n / 4);
  std::vector<int> row_starts(rows + 1);
  for (float& fraction : fractions) fraction = random_below(1000) / 1000.0f;
  for (unsigned char& pixel : pixels) pixel = random_below(1 << 24) >> 16;
  for (int& number : numbers) number = random_below(n / 2);
  for (int i = 0; i < n / 4; ++i) ascending[i] = 2 * i;
  for (int i = 0; i < rows; ++i) row_starts[i + 1] = row_starts[i] + 4 + random_below(17);

  auto* x = upload(fractions);
  auto* image = upload(pixels);
  auto* keys = upload(numbers);
  auto* distances = upload(numbers);
  auto* sorted = upload(ascending);
  auto* starts = upload(row_starts);
  auto* y = allocate<float>(n);
  auto* means = allocate<float>(n / 2);
  auto* squares = allocate<float>(n / 2);
  auto* parts = allocate<double>(8192);
  auto* picture = allocate<unsigned char>(3 * n);
  auto* out = allocate<int>(n / 16);
  auto* x4 = reinterpret_cast<float4*>(x);
  auto* y4 = reinterpret_cast<float4*>(y);
  auto* image4 = reinterpret_cast<uchar4*>(image);
  auto* picture4 = reinterpret_cast<uchar4*>(picture);
  const dim3 square(tile, tile);
  const dim3 warps(32, 8);
  int via = 0;  // A new vertex for each launch, so that each has paths to shorten.

  std::puts("name,microseconds");
  time("cross_fade",
       [&] { cross_fade<<<12288, 256>>>(image4, image4 + 12288 * 256, picture4, 0.3f); });
  time("grayscale", [&] { grayscale<<<dim3(160, 90), square>>>(image, picture, 2560); });
  time("bilinear_resize",
       [&] { bilinear_resize<<<dim3(64, 144), warps>>>(x, y, 1281, 2048, 0.625f); });
  time("heat_step", [&] { heat_step<<<dim3(4, 16, 128), warps>>>(x, y, 128); });
  time("reverb", [&] { reverb<<<32, 256>>>(x, x + n, y, 600); });
  time("sparse_product", [&] { sparse_product<<<rows / 128, 128>>>(starts, keys, x, x + n, y); });
  time("tiled_product", [&] { tiled_product<<<dim3(6, 5), square>>>(x, x + n, y, 640, 96); });
  time("column_means", [&] { column_means<<<20, 256>>>(x, y, 5120, 700); });
  time("squared_error", [&] { squared_error<<<1024, 256>>>(x, x + n, y, 3500000); });
  time("interleaved_sum", [&] { interleaved_sum<<<2048, 512>>>(keys, out); });
  time("running_total", [&] { running_total<<<1, 1024>>>(x, y, 48 * 1024); });
  time("byte_histogram", [&] { byte_histogram<<<200, 256>>>(image, out, 3000000); });
  time("deposit_mass", [&] { deposit_mass<<<6000, 256>>>(x4, y, 64); });
  time("binary_search", [&] { binary_search<<<1000, 256>>>(sorted, keys, out, n / 4); });
  time("shorten_paths", [&] { shorten_paths<<<dim3(52, 208), warps>>>(distances, 1664, via++); });
  time("gravity", [&] { gravity<<<14, 128>>>(x4, y4, 1792); });
  time("adam_step", [&] { adam_step<<<3000, 512>>>(x, y, means, squares, 0.001f); });
  time("softmax", [&] { softmax<<<64, 128>>>(x, y, 100); });
  time("rms_norm", [&] { rms_norm<<<dim3(1, 192), warps>>>(x, x + n, y, 1024); });
  time("asian_option", [&] { asian_option<<<80, 256>>>(y, 252, 0.0001f, 0.02f); });
  time("integrate_pi", [&] { integrate_pi<<<32, 256>>>(parts, 5000000); });
  time("count_primes", [&] { count_primes<<<800, 256>>>(out); });
  time("trace_spheres", [&] { trace_spheres<<<dim3(16, 16), square>>>(x4, y, 80, 256); });
  time("knapsack", [&] { knapsack<<<4, 512>>>(image, x, y, 400); });
  for (void* memory : std::vector<void*>{x, image, keys, distances, sorted, starts, y, means,
                                         squares, parts, picture, out})
    cudaFree(memory);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
