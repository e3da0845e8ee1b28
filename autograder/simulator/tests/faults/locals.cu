// clang-format off
#include "cases.cuh"

template <class T>
void launch(void (*kernel)(T*, const T*, int)) {
  const Array<T> out(64), in(64, 1, 1);
  kernel<<<1, 64>>>(out.data(), in.data(), 50);
}
#define KERNEL(name, T) __global__ void name(T*, const T*, int); CASE(name) { launch(name); } \
  __global__ void name(T* out, const T* in, int n)
#define LANE int(threadIdx.x)

KERNEL(spare_lanes, float) {
  float value;
  if (LANE < n) value = in[LANE];
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0U, value, step);  // FAULT spare_lanes: uninitialized-read "local variable `value`"
  if (LANE % 32 == 0) atomicAdd(out, value);
}
KERNEL(unset_sum, int) {
  int i = 0, sum, *target = out + LANE;
  for (; i < n; ++i) sum += in[i];  // FAULT unset_sum: uninitialized-read "`sum`"
  *target = sum;
}
KERNEL(unset_maximum, float) {
  float best;
  for (int i = 0; i < n; ++i) best = fmaxf(best, in[i]);  // FAULT unset_maximum: uninitialized-read "`best`"
  out[LANE] = best;
}
KERNEL(unset_flag, int) {
  bool found;
  if (in[LANE] == n) found = true;
  if (found) out[LANE] = 1;  // FAULT unset_flag: uninitialized-read "`found`"
}
KERNEL(unset_counter, int) {
  for (int i; i < n; ++i) out[LANE] += i;  // FAULT unset_counter: uninitialized-read "`i`"
}
KERNEL(unset_tile, float) {
  float sums[2][2];
  sums[0][0] = sums[0][1] = sums[1][1] = 0;
  for (int i = 0; i < n; ++i) sums[i % 2][i / 2 % 2] += in[i];  // FAULT unset_tile: uninitialized-read "element [1][0] of local array `sums`"
  out[LANE] = sums[0][0] + sums[0][1] + sums[1][0] + sums[1][1];
}
struct Best { float value; int index; };
KERNEL(unset_member, int) {
  Best best;
  best.value = 0;
  if (in[LANE] > n) best.index = LANE;
  out[LANE] = best.index;  // FAULT unset_member: uninitialized-read "part of local variable `best`"
}
KERNEL(partial_vector, float) {
  __shared__ float4 vectors[64];
  vectors[LANE].x = vectors[LANE].y = vectors[LANE].z = in[LANE];
  __syncthreads();
  const float4 other = vectors[LANE ^ 1];  // FAULT partial_vector: uninitialized-read "`vectors`"
  out[LANE] = other.x + other.y + other.z + other.w;
}
__global__ void sum_of_four(float* out, const float4* in) {
  const float4 four = *in;  // FAULT partial_global: uninitialized-read
  *out = four.x + four.y + four.z + four.w;
}
CASE(partial_global) {
  const Array<float> out(1, 1);
  float4* in;
  cudaMalloc(&in, sizeof *in);
  cudaMemcpy(in, out.data(), sizeof(float), cudaMemcpyDeviceToDevice);
  sum_of_four<<<1, 1>>>(out.data(), in);
  cudaFree(in);
}
KERNEL(harmless_first, float) {
  __shared__ float first[64], second[64];
  if (LANE < n) first[LANE] = second[LANE] = in[LANE];
  __syncthreads();
  const float unused_at_edge = first[LANE];
  __syncthreads();
  const float used = second[63 - LANE];  // FAULT harmless_first: uninitialized-read "`second`"
  if (LANE < n) out[LANE] = unused_at_edge + used;
}
KERNEL(times_zero, float) {
  __shared__ float values[64];
  if (LANE < n) values[LANE] = in[LANE];
  __syncthreads();
  out[LANE] = values[63 - LANE] * (63 - LANE < n ? 1.0F : 0.0F);  // FAULT times_zero: uninitialized-read
}
KERNEL(unset_index, int) {
  __shared__ int places[64];
  if (LANE < n) places[LANE] = LANE;
  __syncthreads();
  out[LANE] = in[places[63 - LANE]];  // FAULT unset_index: uninitialized-read "`places`"
}

__device__ void clear(float* values, int count) { for (int i = 0; i <= count; ++i) *values++ = 0; }  // FAULT past_end: out-of-bounds "element 4 is outside local array `own`"
KERNEL(past_end, float) { float own[4]; clear(own, 4); out[LANE] = own[n % 4] + in[0]; }
KERNEL(before_start, int) {
  const int weights[3] = {1, n, 1}, *middle = nullptr;
  middle = &weights[1];
  for (int i = -2; i <= 1; ++i) out[LANE] += middle[i] * in[LANE];  // FAULT before_start: out-of-bounds "element -1 is outside local array `weights`"
}

__device__ int count_paths(int n) { return n < 1 ? 1 : count_paths(n - 1) + count_paths(n - 1000); }  // FAULT deep_tree: stack-overflow "65 nested calls need"
KERNEL(deep_tree, int) { out[LANE] = count_paths(in[n] + n); }
__device__ float odd(int n);
__device__ float even(int n) { return n == 0 ? 0 : 0.5F * odd(n - 1); }  // FAULT mutual: stack-overflow warning "may need"
__device__ float odd(int n) { return n == 0 ? 1 : 2.0F * even(n - 1); }
KERNEL(mutual, float) { out[LANE] = in[0] * even(2 * n); }
