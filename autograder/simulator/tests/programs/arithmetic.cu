// Directed rounding, the DPX intrinsics, and fast maths at its edges. The kernels take `one` as an
// argument, so that the compiler cannot work out the results.
#include <cfloat>

#include "checks.cuh"

__global__ void rounding(float one) {
  const float tiny = 0x1p-30F;
  const float above = 1 + FLT_EPSILON;
  const float below = 1 - FLT_EPSILON / 2;
  EXPECT(__fadd_ru(one, tiny) == above && __fadd_rz(one, tiny) == 1 && __fadd_rn(one, tiny) == 1);
  EXPECT(__fsub_rd(one, tiny) == below && __fsub_rz(-one, tiny) == -1 &&
         __fsub_rd(-one, tiny) == -above);
  EXPECT(signbit(__fsub_rd(one, 1)) && !signbit(__fsub_ru(one, 1)));
  EXPECT(__fmul_ru(one * above, above) == 1 + 3 * FLT_EPSILON &&
         __fmul_rd(one * above, above) == 1 + 2 * FLT_EPSILON);
  EXPECT(__fmul_rz(one * FLT_MAX, 2) == FLT_MAX);
  EXPECT(__fdiv_rd(one, 3) == 0x1.555554p-2F && __frcp_ru(3 * one) == 0x1.555556p-2F);
  EXPECT(__fsqrt_rz(2 * one) == 0x1.6a09e6p0F && __fsqrt_ru(2 * one) == 0x1.6a09e8p0F);
  EXPECT(__fmaf_ru(tiny, tiny, one) == above && __fmaf_rd(-tiny, tiny, one) == below);
  EXPECT(__dadd_ru(one, 0x1p-80) == 1 + DBL_EPSILON && __fma_rz(one, 0x1p-80, 1) == 1);
  EXPECT(__ddiv_ru(one, 3) == 0x1.5555555555556p-2 && __drcp_rz(3 * one) == 0x1.5555555555555p-2);
  EXPECT(__dsqrt_rd(2 * one) == 0x1.6a09e667f3bccp0 && one + tiny == 1);
}

__global__ void dpx(int one) {
  EXPECT(__vimax3_s32(-5, one, -2) == 1 && __vimin3_s32(-5, one, -2) == -5);
  EXPECT(__vimax3_u32(~0U, one, 2) == ~0U && __vimin3_u32(~0U, 3, one) == 1);
  EXPECT(__vimin_s32_relu(-5, one) == 0 && __vimax_s32_relu(-5, one) == 1);
  EXPECT(__vimax3_s32_relu(-5, -one, -2) == 0 && __vimin3_s32_relu(5, one, 2) == 1);
  EXPECT(__viaddmax_s32(one, 4, 3) == 5 && __viaddmin_u32(one, 4, 3) == 3);
  EXPECT(__viaddmin_s32_relu(one, -4, 3) == 0 && __viaddmax_s32_relu(one, -4, 3) == 3);

  const unsigned a = 0xffff0002 * one;  // -1 and 2
  const unsigned b = 0x0003fffe;        // 3 and -2
  EXPECT(__vimax3_s16x2(a, b, 0x00010005) == 0x00030005 && __vimin3_u16x2(a, b, ~0U) == 0x00030002);
  EXPECT(__vimin_s16x2_relu(a, 0x00040004) == 2 && __vimax3_s16x2_relu(a, a, a) == 2);
  EXPECT(__viaddmax_s16x2(a, b, 0x00010001) == 0x00020001 &&
         __viaddmin_u16x2(a, b, ~0U) == 0x00020000);
  EXPECT(__viaddmin_s16x2_relu(a, a, 0x00090009) == 4);

  bool high = false;
  bool low = false;
  EXPECT(__vibmax_s32(one, 1, &high) == 1 && high && __vibmin_u32(~0U, one, &high) == 1 && !high);
  EXPECT(__vibmax_s16x2(a, b, &high, &low) == 0x00030002 && !high && low);
  EXPECT(__vibmax_u16x2(a, b, &high, &low) == 0xfffffffe && high && !low);
}

__global__ void edges(float one, float* sum) {
  EXPECT(__fdividef(1e38F * one, 1e38F + one) == 0 && __fdividef(6, 2 * one) == 3);
  EXPECT(signbit(sinpif(-0.0F * one)));
  atomicAdd(sum, 1e-40F * one);
  EXPECT(__float_as_uint(atomicAdd(sum, 0.0F)) == 0);
  EXPECT(printf("%s%.0d", "", 0) == 2);
}

int main() {
  const Array<float> sum(1);
  rounding<<<1, 1>>>(1);
  dpx<<<1, 1>>>(1);
  edges<<<1, 1>>>(1, sum.data());
  cudaDeviceSynchronize();
  return finish();
}
