// wgmma: its descriptors, its layouts and its sums, and a warp-specialised product.
#include <cuda_fp16.h>

#include <random>

#include "hopper.cuh"

#define SUMS_16(d, i) SUMS_4(d, i), SUMS_4(d, i + 4), SUMS_4(d, i + 8), SUMS_4(d, i + 12)
#define SUMS_64(d, i) SUMS_16(d, i), SUMS_16(d, i + 16), SUMS_16(d, i + 32), SUMS_16(d, i + 48)

__device__ int row_of(int sum) {
  return threadIdx.x % 128 / 32 * 16 + threadIdx.x % 32 / 4 + sum / 2 % 2 * 8;
}
__device__ int column_of(int sum) { return sum / 4 * 8 + threadIdx.x % 4 * 2 + sum % 2; }

__host__ __device__ int a_value(int row, int k) { return (row * 7 + k * k) % 23 - 11; }
__host__ __device__ int b_value(int column, int k) { return (column * column + k * 5) % 19 - 9; }

__host__ __device__ int product(int row, int column, int depth) {
  int sum = 0;
  for (int k = 0; k < depth; ++k) sum += a_value(row, k) * b_value(column, k);
  return sum;
}

/// The byte of element k of a row of A or a column of B, before the swizzle.
__device__ int place(bool transposed, int width, int leading, int stride, int line, int k) {
  const int in_core = transposed ? k % 8 * width : line % 8 * width;
  if (width == 16)
    return line / 8 * stride + k / 8 * leading + in_core + (transposed ? line : k) % 8 * 2;
  if (!transposed) return line / 8 * stride + in_core + 2 * k;
  return 2 * line / width * leading + k / 8 * stride + in_core + 2 * line % width;
}

// Both matrices start `start` bytes into an array, and B's pattern starts `base` rows in.
template <int TransposesA, int TransposesB>
__global__ void check_descriptors(int width, int start, int base) {
  constexpr int leading = 2048;
  const int stride = width == 16 ? 128 : 1024;
  __shared__ __align__(1024) half a[6144];
  __shared__ __align__(1024) half b[6144];
  for (int i = threadIdx.x; i < 72 * 16; i += 128) {
    const int line = i / 16;
    const int k = i % 16;
    const int in_a = start + place(TransposesA, width, leading, stride, line, k);
    const int in_b = start + place(TransposesB, width, leading, stride, line, k);
    if (line < 64) a[swizzle(in_a, width) / 2] = a_value(line, k);
    b[(swizzle(in_b, width) + 128 * base) / 2] = b_value(line, k);
  }
  PROXY_FENCE();
  __syncthreads();
  float sums[36];  // Unset, as the product does not add to them.
  WGMMA_FENCE();
  asm volatile(
      "{ .reg .pred adds; setp.ne.b32 adds, %38, 0;"
      "wgmma.mma_async.sync.aligned.m64n72k16.f32.f16.f16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, "
      "%14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, "
      "%28, %29, %30, %31, %32, %33, %34, %35"
      "}, %36, %37, adds, 1, 1, %39, %40; }"
      : SUMS_16(sums, 0), SUMS_16(sums, 16), SUMS_4(sums, 32)
      : "l"(descriptor(a + start / 2, leading, stride, width)),
        "l"(descriptor(b + start / 2 + 64 * base, leading, stride, width) | uint64_t(base) << 49),
        "r"(start / 1024), "n"(TransposesA), "n"(TransposesB));
  COMMIT_PRODUCTS();
  pin(sums);
  WAIT_FOR_PRODUCTS(0);
  pin(sums);
  int wrong = 0;
#pragma unroll
  for (int i = 0; i < 36; ++i) wrong += sums[i] != product(row_of(i), column_of(i), 16);
  EXPECT(wrong == 0);
}

// With A in registers, each warp's sums are bit for bit those of mma.sync, on negated inputs.
#define CHECK_ROUNDING(type, scales)                                                            \
  float sums[4] = {first[0], first[1], first[2], first[3]};                                     \
  float expected[4] = {first[0], first[1], first[2], first[3]};                                 \
  pin(sums);                                                                                    \
  WGMMA_FENCE();                                                                                \
  asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32." type "." type                       \
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, %8, 1, " scales                            \
               ", 0;"                                                                           \
               "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"              \
               : SUMS_4(sums, 0)                                                                \
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(descriptor(b, 128, 256, 16))); \
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32." type "." type                           \
               ".f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"           \
               : SUMS_4(expected, 0)                                                            \
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[lane] ^ 0x80008000),         \
                 "r"(b[32 + lane] ^ 0x80008000));                                               \
  for (int i = 0; i < 4; ++i) EXPECT(sums[i] == expected[i])

__global__ void check_rounding(const unsigned* bits) {
  __shared__ __align__(128) unsigned b[64];
  const int lane = threadIdx.x % 32;
  if (threadIdx.x < 64) b[threadIdx.x] = bits[1024 + threadIdx.x];
  PROXY_FENCE();
  __syncthreads();
  const unsigned* a = bits + 4 * threadIdx.x;
  const auto* first = reinterpret_cast<const float*>(a + 512);
  { CHECK_ROUNDING("f16", "-1, 1"); }
  { CHECK_ROUNDING("bf16", "1, -1"); }
}

constexpr int depth = 256;
constexpr int stages = 3;

struct Stage {
  half a[128][64];
  half b[4][64][64];
};

__device__ void multiply_wide(float (&sums)[128], uint64_t a, uint64_t b, int adds) {
  asm volatile(
      "{ .reg .pred adds; setp.ne.b32 adds, %130, 0;"
      "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, "
      "%14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, "
      "%28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, "
      "%42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, "
      "%56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, "
      "%70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, "
      "%84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, "
      "%98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, "
      "%112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, "
      "%126, %127"
      "}, %128, %129, adds, 1, 1, 0, 1; }"
      : SUMS_64(sums, 0), SUMS_64(sums, 64)
      : "l"(a), "l"(b), "r"(adds));
}

// Each block multiplies 128 rows of A by two tiles of B, which is depth x 512.
__global__ void __launch_bounds__(384, 1)
    multiply(const __grid_constant__ CUtensorMap a, const __grid_constant__ CUtensorMap b,
             float* c) {
  __shared__ uint64_t full[stages], empty[stages];
  extern __shared__ char bytes[];
  auto* ring = reinterpret_cast<Stage*>(bytes + -reinterpret_cast<uintptr_t>(bytes) % 1024);
  if (threadIdx.x < stages) {
    INIT(full[threadIdx.x], 1);
    INIT(empty[threadIdx.x], 2);
  }
  __syncthreads();
  constexpr int slices = depth / 64;
  if (threadIdx.x < 128) {
    PTX("setmaxnreg.dec.sync.aligned.u32 40");
    for (int round = 0; round < 2 * slices && threadIdx.x == 0; ++round) {
      const int s = round % stages;
      const int k = round % slices * 64;
      WAIT(empty[s], (round / stages + 1) % 2);
      EXPECT_BYTES(full[s], sizeof(Stage));
      LOAD(ring[s].a, a, k, 128 * blockIdx.x, full[s]);
      for (int i = 0; i < 4; ++i) LOAD(ring[s].b[i], b, round / slices * 256 + 64 * i, k, full[s]);
    }
    return;
  }
  PTX("setmaxnreg.inc.sync.aligned.u32 232");
  const int top = 64 * (threadIdx.x / 128 - 1);
  const bool leads = threadIdx.x % 128 == 0;  // One thread frees a stage for its warpgroup.
  float sums[128];
  for (int tile = 0, round = 0; tile < 2; ++tile) {
    for (int slice = 0; slice < slices; ++slice, ++round) {
      const Stage& stage = ring[round % stages];
      WAIT(full[round % stages], round / stages % 2);
      // That also covers what the others have read before their wgmma.
      const int k = 64 * slice + threadIdx.x % 64;
      if (stage.a[0][threadIdx.x % 64] != half(a_value(128 * blockIdx.x, k))) __trap();
      WGMMA_FENCE();
#pragma unroll
      for (int i = 0; i < 64; i += 16) {
        multiply_wide(sums, descriptor(&stage.a[top][i]),
                      descriptor(stage.b[0][i], sizeof stage.b[0]), slice + i);
      }
      COMMIT_PRODUCTS();
      WAIT_FOR_PRODUCTS(1);
      if (leads && slice > 0) ARRIVE(empty[(round - 1) % stages]);
    }
    WAIT_FOR_PRODUCTS(0);
    pin(sums);
    if (leads) ARRIVE(empty[(round - 1) % stages]);
#pragma unroll
    for (int i = 0; i < 128; ++i)
      c[(128 * blockIdx.x + top + row_of(i)) * 512 + 256 * tile + column_of(i)] = sums[i];
  }
}

void check_product() {
  std::vector<half> values;
  for (int i = 0; i < 256 * depth; ++i) values.emplace_back(a_value(i / depth, i % depth));
  for (int i = 0; i < depth * 512; ++i) values.emplace_back(b_value(i % 512, i / 512));
  const Array<uint16_t> in(values.size());
  const Array<float> c(256 * 512);
  cudaMemcpy(in.data(), values.data(), 2 * values.size(), cudaMemcpyHostToDevice);
  constexpr int bytes = stages * sizeof(Stage) + 1024;
  cudaFuncSetAttribute(multiply, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  multiply<<<2, 384, bytes>>>(
      encode(
          {.address = in.data(), .sizes = {depth, 256}, .strides = {2 * depth}, .box = {64, 128}}),
      encode({.address = in.data() + 256 * depth, .sizes = {512, depth}, .strides = {1024}}),
      c.data());
  std::vector<float> sums(256 * 512);
  cudaMemcpy(sums.data(), c.data(), 4 * sums.size(), cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (int i = 0; i < 256 * 512; i += 7) wrong += sums[i] != product(i / 512, i % 512, depth);
  EXPECT(wrong == 0);
}

int main() {
  for (const int width : {16, 32, 64, 128}) {
    check_descriptors<0, 0><<<1, 128>>>(width, 0, 0);
    check_descriptors<1, 1><<<1, 128>>>(width, 0, 0);
    check_descriptors<0, 1><<<1, 128>>>(width, 384, 0);
    check_descriptors<1, 0><<<1, 128>>>(width, 32, 3);
  }

  std::mt19937 random(1);
  std::vector<unsigned> bits(1088);
  for (unsigned& word : bits) word = (random() & 0x87ff87ff) | 0x38003800;
  const Array<unsigned> on_device(bits.size());
  cudaMemcpy(on_device.data(), bits.data(), 4 * bits.size(), cudaMemcpyHostToDevice);
  check_rounding<<<1, 128>>>(on_device.data());

  check_product();
  return finish();
}
