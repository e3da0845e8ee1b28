// Objects as kernel arguments and in device memory, and spellings from older textbooks.
#include "checks.cuh"

// Each copy owns a cell of its own, so only the host can make or destroy one.
template <class T>
struct Cell {
  explicit Cell(T first) {
    cudaMallocManaged(&value, sizeof(T));
    *value = first;
  }
  Cell(const Cell& other) : Cell(*other.value) {}
  ~Cell() { cudaFree(value); }
  T* value;
};

template <class T>
struct Tally {
  T count;
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): a kernel takes its arguments by value
__global__ void read_cell(Cell<int> cell, int* out) { out[threadIdx.x] = *cell.value; }
template <class T>
// NOLINTNEXTLINE(performance-unnecessary-value-param): a kernel takes its arguments by value.
__global__ void read_any_cell(Cell<T> cell, T* out) {
  out[threadIdx.x] = *cell.value;
}
__global__ void count(Tally<int>& tally) { atomicAdd(&tally.count, 1); }
template <class T>
__global__ void count_any(Tally<T>& tally) {
  atomicAdd(&tally.count, 1);
}

static void arguments() {
  const Array<int> out(2);
  read_cell<<<1, 2>>>(Cell<int>(7), out.data());
  EXPECT(out.at(1) == 7);
  const Cell<int> cell(8);
  read_any_cell<<<1, 2>>>(cell, out.data());
  EXPECT(out.at(1) == 8);

  Tally<int>* tally = nullptr;
  cudaMallocManaged(&tally, sizeof *tally);
  tally->count = 0;
  count<<<1, 3>>>(*tally);
  count_any<<<1, 4>>>(*tally);
  cudaDeviceSynchronize();
  EXPECT(tally->count == 7);
  cudaFree(tally);
}

struct Sample {
  int unused, weight, spare;
};
__global__ void set_weights(Sample* samples) { samples[threadIdx.x].weight = 5; }
__global__ void copy_samples(Sample* samples, int* out) {
  const Sample sample = samples[threadIdx.x];
  out[threadIdx.x] = sample.weight;
}

static void partly_set_structs() {
  const Array<int> out(4);
  Sample* samples = nullptr;
  cudaMalloc(&samples, 4 * sizeof(Sample));
  set_weights<<<1, 4>>>(samples);
  copy_samples<<<1, 4>>>(samples, out.data());
  EXPECT(out.at(3) == 5);
  cudaFree(samples);
}

#if __cplusplus < 202002L || defined(GPULAB_SIMULATOR)
__device__ float lerp(float from, float to, float part) { return from + part * (to - from); }
#endif

__global__ void jumps(float* out) {
  switch (threadIdx.x) {
    case 0:
      __shared__ float first;
      first = lerp(2.0F, 4.0F, 0.5F);
      out[0] = first;
      break;
    default:
      goto done;
  }
  __shared__ double second;
  second = normcdfinv(0.975) + erfinv(0.5);
  out[1] = static_cast<float>(second);
done:;
}

__host__ __device__ void increment(int* value) {
#ifdef __CUDA_ARCH__
  atomicAdd(value, 1);
#else
  ++*value;
#endif
}

static void spellings() {
  const Array<float> out(2);
  jumps<<<1, 2>>>(out.data());
  EXPECT(out.at(0) == 3 && fabs(out.at(1) - 2.4369003) < 1e-6);
  int value = 1;
  increment(&value);
  EXPECT(value == 2);

  const cudaDeviceProp wanted{};
  EXPECT(cudaChooseDevice(&value, &wanted) == cudaSuccess && value == 0);
}

struct Owner {
  int* value;
  __device__ Owner() : value(new int) {}
  __device__ Owner(Owner&& other) noexcept : value(other.value) { other.value = nullptr; }
  __device__ ~Owner() { delete value; }
};
__device__ Owner own(int value) {
  Owner owner;
  *owner.value = value;
  return owner;
}
__host__ __device__ int square(int x) { return x * x; }
template <class T, T (*Function)(T), int argument>
__global__ void apply(T* out) {
  *out = Function(*own(argument).value);
}

static void moves_and_template_arguments() {
  const Array<int> out(1);
  apply<int, square, 3><<<1, 1>>>(out.data());
  if (out.at(0) != 9) {
    puts("not applied");
  }
}

int main() {
  moves_and_template_arguments();
  arguments();
  partly_set_structs();
  spellings();
  return finish();
}
