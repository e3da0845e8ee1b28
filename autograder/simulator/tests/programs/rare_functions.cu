// Rarer maths and intrinsics, complex numbers, clock(), NVTX and constant templates.
#include <cuComplex.h>
#include <math_constants.h>
#include <nvtx3/nvToolsExt.h>

#include <nvtx3/nvtx3.hpp>

#include "checks.cuh"

namespace tables {
template <class T>
__constant__ const T step = T(2.5);
}
__constant__ int fixed[2];

__device__ bool near(double got, double wanted, double error = 1e-14) {
  return fabs(got - wanted) <= error * fabs(wanted);
}

__global__ void maths(double one) {
  const auto x = float(one);
  EXPECT(near(erfcx(one), 0.427583576155807) && near(erfcx(-2 * one), 108.94090438997797));
  EXPECT(near(erfcx(100 * one), 0.005641613782989433) && near(erfcxf(30 * x), 0.018795889, 1e-6));
  EXPECT(near(cyl_bessel_i0(one), 1.2660658777520084) && cyl_bessel_i1(one - 1) == 0);
  EXPECT(near(cyl_bessel_i1(-20 * one), -42454973.38512777) && isinf(cyl_bessel_i0f(9000 * x)));
  const float sides[] = {x, 2, 2, 4};
  EXPECT(near(normf(4, sides), 5, 1e-6) && near(rnormf(3, sides), 1. / 3, 1e-6));
  EXPECT(near(norm4d(1e200 * one, 2e200, 2e200, 4e200), 5e200) &&
         near(rnorm4df(x, 2, 2, 4), 0.2, 1e-6));
  EXPECT(__fmaf_ieee_ru(x, x, 1e-10F) > 1 && near(CUDART_L2E_F * CUDART_LN2_F, 1, 1e-6));

  const cuFloatComplex a = make_cuComplex(3 * x, 4);
  const cuFloatComplex back = cuCdivf(cuCfmaf(a, cuConjf(a), a), a);
  EXPECT(near(cuCabsf(a), 5, 1e-6) && near(cuCrealf(back), 4, 1e-6) &&
         near(cuCimagf(back), -4, 1e-6));
  const cuDoubleComplex huge = make_cuDoubleComplex(1e300 * one, 1e300);
  EXPECT(near(cuCreal(cuCdiv(huge, huge)), 1));
}

__global__ void bits(int one, float4* sums) {
  const unsigned mask = 0xb4U * one;
  EXPECT(__fns(mask, 3, 1) == 4 && __fns(mask, 2, 3) == 5 && __fns(mask, 6, -2) == 4);
  EXPECT(__fns(mask, 3, 0) == ~0U && __fns(mask, 4, 0) == 4 && __fns(mask, 1, -1) == ~0U);
  EXPECT(__dp2a_lo(-65534 * one, 0x0403fe05, 100) == 112);
  EXPECT(__dp2a_hi(0xffff0002U * one, 0x0403fe05U, 0U) == 6 + 4 * 65535);
  EXPECT(__dp4a(make_char4(1, -2, 3, 4), make_char4(5, 6, 7, -8), one) == -17);
  EXPECT(__dp2a_hi(make_short2(2, -1), make_char4(5, 6, 7, -8), one) == 23);
  EXPECT(__nv_bswap32(0x01020304U * one) == 0x04030201);

  __shared__ int cell;
  const int local[2] = {one, 2};
  EXPECT(__isShared(&cell) && !__isGlobal(&cell) && __isGlobal(sums) && !__isLocal(sums));
  EXPECT(__isLocal(&local[one]) && __isConstant(fixed));

  *sums = {1, 2, 3, 4};
  EXPECT(atomicAdd(sums, make_float4(10, 20, 30, 40)).w == 4 && sums->z == 33);

  // The host's clock() would need 20 s for this.
  const auto start = unsigned(clock());
  while (unsigned(clock()) - start < 20'000'000) continue;
}

__global__ void raise_to_own_index(int* best) { atomicMax_system(best, int(threadIdx.x)); }

void compare_and_swap_beside_a_kernel() {
  int* best = nullptr;
  cudaMallocManaged(&best, sizeof *best);
  *best = 0;
  raise_to_own_index<<<1, 64>>>(best);
  int seen = 0;
  do {
    seen = *best;
  } while (!__sync_bool_compare_and_swap(best, seen, max(seen, 100)));
  cudaDeviceSynchronize();
  EXPECT(*best == 100);
  cudaFree(best);
}

int main() {
  const nvtx3::scoped_range whole{"main", nvtx3::rgb{0, 128, 0}};
  nvtxEventAttributes_t event{};
  event.version = NVTX_VERSION;
  event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  event.messageType = NVTX_MESSAGE_TYPE_ASCII;
  event.message.ascii = "maths";
  nvtxRangePushEx(&event);
  maths<<<1, 1>>>(1);
  EXPECT(nvtxRangePop() == NVTX_NO_PUSH_POP_TRACKING);

  const Array<float> sums(4);
  bits<<<1, 1>>>(1, reinterpret_cast<float4*>(sums.data()));
  compare_and_swap_beside_a_kernel();

  double step = 0;
  cudaMemcpyFromSymbol(&step, tables::step<double>, sizeof step);
  EXPECT(step == 2.5);
  return finish();
}
