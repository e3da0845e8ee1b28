// half and bfloat16, bit for bit.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "checks.cuh"

namespace {

__host__ __device__ unsigned bits(half x) { return __half_as_ushort(x); }
__host__ __device__ unsigned bits(nv_bfloat16 x) { return __bfloat16_as_ushort(x); }

__host__ __device__ void conversions() {
  EXPECT(bits(__float2half(1 + 0x1p-11F)) == 0x3c00 && bits(half(1 + 0x3p-11F)) == 0x3c02);
  EXPECT(bits(__double2half(1 + 0x1p-11 + 0x1p-40)) == 0x3c01);
  EXPECT(bits(half(65519.F)) == 0x7bff && bits(half(65520.F)) == 0x7c00);
  EXPECT(bits(__float2half_rz(1e9F)) == 0x7bff && bits(__float2half_rd(-1e9F)) == 0xfc00);
  EXPECT(bits(__float2half_ru(1e-30F)) == 1 && bits(__float2half_ru(-1e-30F)) == 0x8000);
  EXPECT(bits(half(0x1p-25F)) == 0 && bits(half(0x3p-25F)) == 2);
  EXPECT(float(CUDART_MIN_DENORM_FP16) == 0x1p-24F && bits(half(-NAN)) == 0x7fff);
  EXPECT(bits(__int2half_rn(2049)) == 0x6800 && bits(__int2half_ru(2049)) == 0x6801);
  EXPECT(bits(__ll2bfloat16_rn((1LL << 60) + (1LL << 52) + 1)) == 0x5d81);
  EXPECT(bits(__float2bfloat16(1 + 0x1p-8F)) == 0x3f80 && bits(nv_bfloat16(3.4e38F)) == 0x7f80);
  EXPECT(int(half(-2.75F)) == -2 && unsigned(half(-2.75F)) == 0 && int(CUDART_NAN_FP16) == 0);
  EXPECT(__half2char_rz(half(300)) == 127 && __half2short_rz(CUDART_INF_FP16) == 32767);
  EXPECT(bits(nv_bfloat16(half(1.5F))) == 0x3fc0 && bits(half(nv_bfloat16(1e9F))) == 0x7c00);
  EXPECT(!bool(CUDART_NEG_ZERO_FP16) && __half_raw(half(1)).x == 0x3c00);
}

template <class T, class Pair>
__host__ __device__ void operators() {
  T x = 3;
  x += T(1);
  x *= T(0.5);
  EXPECT(x++ == T(2) && --x == T(2) && -x < x && x / T(4) == T(0.5F));
  const T nan = NAN;
  EXPECT(nan != nan && !__hne(nan, x) && __hltu(nan, x) && __hisnan(nan));
  EXPECT(__hmax(nan, x) == x && __hisnan(__hmin_nan(x, nan)) && __hisinf(T(-INFINITY)) == -1);
  EXPECT(bits(__hmax(T(-0.F), T(0))) == 0 && bits(__hmin(T(0), T(-0.F))) == 0x8000);
  EXPECT(__hadd_sat(x, x) == T(1) && bits(__hmul_sat(nan, x)) == 0);
  Pair p = {T(1), T(2)};
  p = p * p + __lowhigh2highlow(p);
  EXPECT(__low2float(p) == 3 && __high2float(p) == 5);
  EXPECT(__hgt2_mask(p, Pair(T(4), T(4))) == 0xffff0000 && __heq2(p, p).y == T(1));
  EXPECT(!(p != Pair(T(3), T(4))) && !(p == Pair(T(3), T(4))));
}

__global__ void arithmetic() {
  conversions();
  operators<half, half2>();
  operators<nv_bfloat16, nv_bfloat162>();
  // Each product is a tie, which the tiny addend decides.
  EXPECT(bits(__hfma(half(3), half(683), CUDART_MIN_DENORM_FP16)) == 0x6801);
  EXPECT(bits(__hfma(nv_bfloat16(7), nv_bfloat16(37), nv_bfloat16(-1e-30F))) == 0x4381);
  EXPECT(bits(__hfma_relu(half(2), half(-3), half(1))) == 0);
  EXPECT(__hcmadd(half2(1, 2), half2(3, 4), half2(10, 20)) == half2(5, 30));
  EXPECT(__half2int_rn(2.5F) == 2 && __half2int_rd(-2.5F) == -3 && __half2uint_ru(0.1F) == 1);
  EXPECT(bits(hexp(half(1))) == 0x4170 && bits(hsqrt(nv_bfloat16(2))) == 0x3fb5);
  EXPECT(h2rcp(half2(2, 4)) == half2(0.5, 0.25) && hrint(half(3.5)) == half(4));
}

template <class T>
__device__ __attribute__((noinline)) T doubled(T x) {
  return x + x;
}

template <class T, class Pair>
__global__ void memory(const T* in, T* out, T* sums) {
  __shared__ T tile[32];
  volatile T* watched = tile;
  const unsigned lane = threadIdx.x;
  watched[lane] = __ldg(in + lane);
  __syncwarp();
  const T mirrored = watched[31 - lane];
  EXPECT(mirrored == __shfl_xor_sync(~0U, in[lane], 31));
  const Pair pair = __ldcs(reinterpret_cast<const Pair*>(in) + lane / 2);
  EXPECT(__shfl_sync(~0U, pair, 2) == Pair(T(2), T(3)));
  if (lane < 2) {  // Lane 1 reads a lane that is absent, and throws the sum away.
    const T sum = in[lane] + __shfl_down_sync(3, in[lane], 1);
    if (lane == 0) EXPECT(sum == T(1));
  }
  out[lane] = doubled(in[lane]);
  __stcg(out + lane, out[lane] + T(1));
  atomicAdd(sums + lane % 2, T(lane % 2 + 1));
  atomicAdd(reinterpret_cast<Pair*>(sums + 2), Pair(T(1), T(3)));
}

template <class T, class Pair>
void test_memory() {
  const Array<T> in(32, 0, 1);
  const Array<T> sums(4);
  T* out = nullptr;
  cudaMallocManaged(&out, 32 * sizeof(T));
  memory<T, Pair><<<1, 32>>>(in.data(), out, sums.data());
  cudaDeviceSynchronize();
  EXPECT(out[30] == T(61) && out[31] == T(63));
  EXPECT(sums.at(0) == T(16) && sums.at(1) == T(32) && sums.at(2) == T(32) && sums.at(3) == T(96));
  cudaFree(out);
}

}  // namespace

int main() {
  conversions();
  operators<half, half2>();
  operators<nv_bfloat16, nv_bfloat162>();
  arithmetic<<<1, 1>>>();
  test_memory<half, half2>();
  test_memory<nv_bfloat16, nv_bfloat162>();
  return finish();
}
