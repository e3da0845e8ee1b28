// What looks like a fault and is none: unset values, NaNs and aliases that change no result.
#include "checks.cuh"

constexpr int threads = 64;
constexpr int count = 50;

__global__ void edge_of_tile(float* out, const float* in) {
  __shared__ float tile[threads];
  const int i = threadIdx.x;
  if (i < count) tile[i] = in[i];
  __syncthreads();
  const float twice = 2 * tile[i ^ 1];
  __syncthreads();
  tile[i] = twice;
  __syncthreads();
  if (i < count) out[i] = tile[i ^ 1];
}

__global__ void broadcast(float* out, const float* in) {
  float value;
  if (threadIdx.x % 32 == 0) value = in[threadIdx.x];
  out[threadIdx.x] = __shfl_sync(~0U, value, 0);
}

struct Padded {
  double value;
  char tag;
};

__global__ void copy_padding(Padded* out) {
  __shared__ Padded all[threads];
  Padded own;
  own.value = threadIdx.x;
  own.tag = 1;
  all[threadIdx.x].value = own.value;
  all[threadIdx.x].tag = own.tag;
  __syncthreads();
  out[threadIdx.x] = threadIdx.x % 2 == 0 ? own : all[threadIdx.x - 1];
}

__host__ __device__ constexpr int add_up(const int* values, int size) {
  int sum, copies[2] = {}, *none;
  sum = 0;
  for (int* copy = copies; size-- > 0;) sum += * copy = values[size];
  none = nullptr;
  return none == nullptr ? sum : 0;
}
constexpr int primes[] = {2, 3, 5};
static_assert(add_up(primes, 3) == 10);

__global__ void declarations(float* out, int choice) {
  float sine, cosine;
  sincosf(0, &sine, &cosine);
  int values[3] = {1, 2, choice};
  const auto copied = [=] { return values[2]; };
  struct Own {
    int first, second;
  };
  switch (choice) {
    case 0:
      int late;
      break;
    default:
      late = add_up(values, sizeof values / sizeof *values);
      out[0] = sine + cosine + late + copied() + Own{1, 2}.second;
  }
}

template <int A, int B, int C>
__device__ int product() {
  return A * B * C;
}
struct Halves {
  int low, high;
};
__device__ float first_stage(int n);
__device__ float second_stage(int n);
__device__ float third_stage(int n);

__global__ void spellings(float* out, double number) {
  constexpr int two = 2;
  const int six = product<1, two, 3>();
  const auto [low, high] = Halves{1, 2};
  struct __align__(16) {
    float x, y;
  }
  unnamed;
  unnamed.x = 0;
  double whole;
  const double fraction = modf(number, &whole);
  const auto total = six + low + high + unnamed.x + whole + fraction;
  out[0] = total + first_stage(two);
}

__device__ float first_stage(int n) { return second_stage(n) + second_stage(n + 1); }
__device__ float second_stage(int n) {
  float table[300];
  table[n] = third_stage(n);
  return table[n] + third_stage(n);
}
__device__ float third_stage(int n) { return n > 0 ? 1 : 0; }

__device__ void double_scratch() {
  extern __shared__ float scratch[];
  scratch[threadIdx.x] = 2 * scratch[threadIdx.x];
}

__global__ void discarded_nan(float* out, const float* in) {
  const float ratio = 2 * in[threadIdx.x] / in[threadIdx.x] / 2;
  __syncthreads();
  out[threadIdx.x] = in[threadIdx.x] == 0 ? 0 : ratio;
}

__global__ void views(float* out, const float* in) {
  extern __shared__ __align__(16) float numbers[];
  extern __shared__ float4 vectors[];
  extern __shared__ int ranks[];
  const int i = threadIdx.x;
  numbers[i] = 0;
  double_scratch();
  out[i] = numbers[i];
  ranks[threads + i] = i;
  __syncthreads();
  if (i < threads / 4) vectors[i] = reinterpret_cast<const float4*>(in)[i];
  __syncthreads();
  const float own = numbers[ranks[threads + i]];
  ranks[i] = 1;
  out[i] = own + ranks[i];
}

__device__ int leaves(int depth) { return depth < 1 ? 1 : leaves(depth - 1) + leaves(depth - 999); }
__device__ int last_of(int n) {
  if (n == 0) return 7;
  return last_of(n - 1);
}
__global__ void recurse(float* out, int depth) { *out = leaves(depth) + last_of(500); }

int main() {
  const Array<float> in(threads, 0, 1);
  const Array<float> out(threads);
  edge_of_tile<<<1, threads>>>(out.data(), in.data());
  EXPECT(out.at(count - 1) == 2 * (count - 1));
  broadcast<<<1, threads>>>(out.data(), in.data());
  EXPECT(out.at(40) == 32);
  const Array<double> padded(2 * threads);
  copy_padding<<<1, threads>>>(reinterpret_cast<Padded*>(padded.data()));
  EXPECT(padded.at(2 * 5) == 4);
  declarations<<<1, 1>>>(out.data(), 3);
  EXPECT(out.at(0) == 1 + 6 + 3 + 2);
  spellings<<<1, 1>>>(out.data(), 4350.25);
  EXPECT(out.at(0) == 9 + 4350.25F + 4);
  discarded_nan<<<1, threads>>>(out.data(), in.data());
  EXPECT(out.at(0) == 0 && out.at(1) == 1);
  views<<<1, threads, 2 * threads * sizeof(float)>>>(out.data(), in.data());
  EXPECT(out.at(9) == 10);
  recurse<<<1, 1>>>(out.data(), 20);
  EXPECT(out.at(0) == 21 + 7);
  cudaDeviceSetLimit(cudaLimitStackSize, 16 * 1024);
  recurse<<<1, 1>>>(out.data(), 200);
  EXPECT(out.at(0) == 201 + 7);
  return finish();
}
