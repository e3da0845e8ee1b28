// Launches in which nvcc removes or merges accesses, or looks as if it could and does not. Their
// hardware counters are in optimised.csv.
#include "../programs/checks.cuh"

constexpr int threads = 256;
constexpr int side = 16;

template <int Rows, int Columns>
__device__ void fill(float (&tile)[Rows][Columns], const float* in) {
#pragma unroll 1
  for (int i = threadIdx.x; i < Rows * Columns; i += threads)
    tile[i / Columns][i % Columns] = in[i];
  __syncthreads();
}

// Shared memory.

template <int Padding>
__global__ void tiled_product(float* out, const float* in) {
  __shared__ float left[side][side + Padding], right[side][side];
  fill(left, in);
  fill(right, in);
  float sum = 0;
  for (int k = 0; k < side; ++k) sum += left[threadIdx.x / side][k] * right[k][threadIdx.x % side];
  out[threadIdx.x] = sum;
}

// A thread's N x N results are neighbours if Step is 1, and otherwise lie Step apart.
template <int N, int Step, bool DepthFirst>
__global__ void outer_product(float* out, const float* in) {
  constexpr int depth = 8;
  __shared__ float left[side * N][depth], right[depth][side * N];
  fill(left, in);
  fill(right, in);
  const int y = threadIdx.x / side * (Step == 1 ? N : 1);
  const int x = threadIdx.x % side * (Step == 1 ? N : 1);
  float sums[N * N] = {};
#pragma unroll
  for (int outer = 0; outer < (DepthFirst ? depth : N * N); ++outer) {
#pragma unroll
    for (int inner = 0; inner < (DepthFirst ? N * N : depth); ++inner) {
      const int k = DepthFirst ? outer : inner;
      const int cell = DepthFirst ? inner : outer;
      sums[cell] += left[y + cell / N * Step][k] * right[k][x + cell % N * Step];
    }
  }
#pragma unroll
  for (int cell = 0; cell < N * N; ++cell) out[cell * threads + threadIdx.x] = sums[cell];
}

__global__ void outer_product_in_loop(float* out, const float* in, int depth) {
  __shared__ float left[8][64], right[8][64];
  fill(left, in);
  fill(right, in);
  float sums[4][4] = {};
#pragma unroll 1
  for (int k = 0; k < depth; ++k) {
    for (int i = 0; i < 4; ++i) {
      for (int j = 0; j < 4; ++j)
        sums[i][j] += left[k][threadIdx.x / side * 4 + i] * right[k][threadIdx.x % side + side * j];
    }
  }
  for (int i = 0; i < 16; ++i) out[i * threads + threadIdx.x] = sums[i / 4][i % 4];
}

template <class T, int Count, int Stride>
__global__ void shared_runs(float* out, const float* in) {
  __shared__ T values[threads * Stride];
  const T value = in[threadIdx.x];
  for (int i = 0; i < Count; ++i) values[threadIdx.x * Stride + i] = value + i;
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < Count; ++i) sum += values[(threadIdx.x ^ 32) * Stride + i];
  out[threadIdx.x] = sum;
}

__global__ void barrier_between(float* out, const float* in) {
  __shared__ float values[1][threads];
  fill(values, in);
  float sum = 0;
  for (int i = 0; i < 3; ++i) {
    sum += values[0][threadIdx.x];
    __syncthreads();
  }
  out[threadIdx.x] = sum;
}

__global__ void volatile_reads(float* out, const float* in) {
  __shared__ float values[1][threads];
  fill(values, in);
  const volatile float* own = &values[0][threadIdx.x];
  float sum = 0;
  for (int i = 0; i < 3; ++i) sum += *own;
  out[threadIdx.x] = sum;
}

// Global memory.

template <int Outputs, int Taps>
__global__ void sliding_window(float* out, const float* in) {
  float sums[Outputs] = {};
  for (int i = 0; i < Outputs; ++i) {
    for (int tap = 0; tap < Taps; ++tap) sums[i] += in[(i + tap) * threads + threadIdx.x];
  }
  for (int i = 0; i < Outputs; ++i) out[i * threads + threadIdx.x] = sums[i];
}

template <class Out, class In>
__device__ void store_windows(Out out, In in) {
  for (int i = 0; i < 4; ++i) {
    float sum = 0;
    for (int tap = 0; tap < 3; ++tap) sum += in[(i + tap) * threads + threadIdx.x];
    out[i * threads + threadIdx.x] = sum;
  }
}
__global__ void stores_between(float* out, const float* in) { store_windows(out, in); }
__global__ void restricted_stores_between(float* __restrict__ out, const float* __restrict__ in) {
  store_windows(out, in);
}

__global__ void clamped_window(float* out, const float* in, int rows) {
  float sum = 0;
  for (int tap = -1; tap <= 1; ++tap)
    sum += in[min(max(static_cast<int>(blockIdx.x) + tap, 0), rows - 1) * threads + threadIdx.x];
  out[blockIdx.x * threads + threadIdx.x] = sum;
}

__global__ void invariant_load(float* out, const float* in, int count) {
  float sum = 0;
#pragma unroll 1
  for (int i = 1; i <= count; ++i) sum += in[threadIdx.x] * in[i * threads + threadIdx.x];
  out[threadIdx.x] = sum;
}

__global__ void row_again(float* out, const float* in, int count) {
  float sum = 0;
#pragma unroll 1
  for (int i = 0; i < count; ++i) {
#pragma unroll 1
    for (int j = 0; j < count; ++j) sum = sum * 0.5F + in[j * threads + threadIdx.x];
  }
  out[threadIdx.x] = sum;
}

__device__ void add_rows(float* out, const float* in, int count) {
#pragma unroll 1
  for (int i = 0; i < count; ++i) out[threadIdx.x] += in[i * threads + threadIdx.x];
}
__global__ void sum_in_memory(float* out, const float* in, int count) { add_rows(out, in, count); }
__global__ void restricted_sum_in_memory(float* __restrict__ out, const float* __restrict__ in,
                                         int count) {
  add_rows(out, in, count);
}

__global__ void four_scalars(float4* out, const float* in) {
  const float* own = in + 4 * threadIdx.x;
  out[threadIdx.x] = make_float4(own[0], own[1], own[2], own[3]);
}

struct Plain {
  float x, y, z, w;
};
struct alignas(16) Aligned {
  float x, y, z, w;
};

__global__ void plain_members(float* out, const Plain* in) {
  out[threadIdx.x] = in[threadIdx.x].x + in[threadIdx.x].y + in[threadIdx.x].z + in[threadIdx.x].w;
}

template <class T>
__global__ void members(T* out, const T* in) {
  const float sum = in[threadIdx.x].x + in[threadIdx.x].y + in[threadIdx.x].z + in[threadIdx.x].w;
  out[threadIdx.x].x = sum;
  out[threadIdx.x].y = sum + 1;
  out[threadIdx.x].z = sum + 2;
  out[threadIdx.x].w = sum + 3;
}

__device__ float4 add(const float4& a, const float4& b) {
  return make_float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}
__global__ void by_reference(float4* out, const float4* in) {
  out[threadIdx.x] = add(in[threadIdx.x], out[threadIdx.x]);
}

__device__ void add_to(float4& a, const float4& b) {
  a.x += b.x;
  a.y += b.y;
  a.z += b.z;
  a.w += b.w;
}
__global__ void in_place(float4* out, const float4* in) {
  add_to(out[threadIdx.x], in[threadIdx.x]);
}
__global__ void restricted_in_place(float4* __restrict__ out, const float4* __restrict__ in) {
  add_to(out[threadIdx.x], in[threadIdx.x]);
}
__global__ void add_constant(float4* out) { add_to(out[threadIdx.x], make_float4(1, 2, 3, 4)); }

template <class T>
__global__ void two_members(float* out, const T* in) {
  const T& own = in[threadIdx.x];
  out[threadIdx.x] = own.x * own.y;
}

__global__ void far_members(float* out, const float4* in) {
  out[threadIdx.x] = in[threadIdx.x].x * in[threadIdx.x].z;
}

template <class T>
T* as(const Array<float>& array) {
  return reinterpret_cast<T*>(array.data());
}

int main() {
  const Array<float> outs(1 << 15);
  const Array<float> ins(1 << 15, 1);
  float* out = outs.data();
  const float* in = ins.data();
  tiled_product<0><<<1, threads>>>(out, in);
  tiled_product<1><<<1, threads>>>(out, in);
  tiled_product<2><<<1, threads>>>(out, in);
  tiled_product<4><<<1, threads>>>(out, in);
  outer_product<2, 1, true><<<1, threads>>>(out, in);
  outer_product<4, 1, true><<<1, threads>>>(out, in);
  outer_product<4, 1, false><<<1, threads>>>(out, in);
  outer_product<4, side, true><<<1, threads>>>(out, in);
  outer_product<4, side, false><<<1, threads>>>(out, in);
  outer_product<8, 1, true><<<1, threads>>>(out, in);
  outer_product<8, side, true><<<1, threads>>>(out, in);
  outer_product_in_loop<<<1, threads>>>(out, in, 8);
  shared_runs<float, 2, 2><<<1, threads>>>(out, in);
  shared_runs<float, 4, 4><<<1, threads>>>(out, in);
  shared_runs<float, 4, 5><<<1, threads>>>(out, in);
  shared_runs<float, 4, 6><<<1, threads>>>(out, in);
  shared_runs<float, 3, 4><<<1, threads>>>(out, in);
  shared_runs<float, 8, 8><<<1, threads>>>(out, in);
  shared_runs<double, 4, 4><<<1, threads>>>(out, in);
  shared_runs<short, 4, 4><<<1, threads>>>(out, in);
  shared_runs<unsigned char, 4, 4><<<1, threads>>>(out, in);
  shared_runs<unsigned char, 16, 16><<<1, threads>>>(out, in);
  barrier_between<<<1, threads>>>(out, in);
  volatile_reads<<<1, threads>>>(out, in);
  sliding_window<4, 3><<<1, threads>>>(out, in);
  sliding_window<8, 5><<<1, threads>>>(out, in);
  stores_between<<<1, threads>>>(out, in);
  restricted_stores_between<<<1, threads>>>(out, in);
  clamped_window<<<4, threads>>>(out, in, 4);
  invariant_load<<<1, threads>>>(out, in, 6);
  row_again<<<1, threads>>>(out, in, 3);
  sum_in_memory<<<1, threads>>>(out, in, 6);
  restricted_sum_in_memory<<<1, threads>>>(out, in, 6);
  four_scalars<<<1, threads>>>(as<float4>(outs), in);
  members<<<1, threads>>>(as<float4>(outs), as<float4>(ins));
  plain_members<<<1, threads>>>(out, as<Plain>(ins));
  members<<<1, threads>>>(as<Aligned>(outs), as<Aligned>(ins));
  members<<<1, threads>>>(as<uchar4>(outs), as<uchar4>(ins));
  members<<<1, threads>>>(as<short4>(outs), as<short4>(ins));
  by_reference<<<1, threads>>>(as<float4>(outs), as<float4>(ins));
  in_place<<<1, threads>>>(as<float4>(outs), as<float4>(ins));
  restricted_in_place<<<1, threads>>>(as<float4>(outs), as<float4>(ins));
  add_constant<<<1, threads>>>(as<float4>(outs));
  two_members<<<1, threads>>>(out, as<float2>(ins));
  two_members<<<1, threads>>>(out, as<float4>(ins));
  far_members<<<1, threads>>>(out, as<float4>(ins));
  return finish();
}
