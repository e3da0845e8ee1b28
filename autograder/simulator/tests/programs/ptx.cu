// Inline PTX: arithmetic, memory and synchronisation. tensor_cores.cu has the matrices.
#include <cstdint>

#include "checks.cuh"

#define COMPUTES(text, a, b, c, expected)                                                   \
  do {                                                                                      \
    unsigned result;                                                                        \
    asm(text : "=r"(result) : "r"(unsigned(a) + zero), "r"(unsigned(b)), "r"(unsigned(c))); \
    EXPECT(result == unsigned(expected));                                                   \
  } while (0)

__global__ void integers(unsigned zero) {
  COMPUTES("add.sat.s32 %0, %1, %2;", INT32_MAX, 5, 0, INT32_MAX);
  COMPUTES("mad.hi.s32 %0, %1, %2, %3;", -2, 1 << 30, 10, 9);
  COMPUTES("rem.s32 %0, %1, %2;", -7, 4, 0, -3);
  COMPUTES("shr.s32 %0, %1, %2;", -8, 40, 0, -1);
  COMPUTES("bfe.s32 %0, %1, %2, %3;", 0xe0, 4, 4, -2);
  COMPUTES("bfi.b32 %0, %1, %2, %3, 4;", 0xab, 0xffff, 8, 0xfbff);
  COMPUTES("bfind.u32 %0, %1;", 40, 0, 0, 5);
  COMPUTES("prmt.b32 %0, %1, %2, %3;", 0x80, 0x55, 0x4081, 0x5580ff00);
  COMPUTES("lop3.b32 %0, %1, %2, %3, (0xf0 & 0xcc) | 0xaa;", 12, 10, 1, 9);
  COMPUTES("{ .reg .u32 low; add.cc.u32 low, %1, %2; addc.u32 %0, %3, 0; }", -1, 1, 7, 8);
  COMPUTES("{ .reg .b16 h<2>; mov.b32 {h0, h1}, %1; mov.b32 %0, {h1, h0}; }", 0x10002, 0, 0,
           0x20001);
  COMPUTES("{ .reg .pred p; setp.lt.s32 p, %1, %2; mov.u32 %0, 1; @!p mov.u32 %0, 2; }", -1, 0, 0,
           1);
  COMPUTES(
      "{ .reg .pred p; .reg .u32 n, sum; mov.u32 n, %1; mov.u32 sum, 0;\n"
      "AGAIN: add.u32 sum, sum, n; sub.u32 n, n, 1; // counts down\n"
      "setp.ne.u32 p, n, 0; @p bra AGAIN; mov.u32 %0, sum; }",
      4, 0, 0, 10);
  long long wide = 1;
  asm("mad.wide.s32 %0, %1, %2, %0;" : "+l"(wide) : "r"(INT32_MAX + zero), "n"(-4));
  EXPECT(wide == 1 - 4LL * INT32_MAX);
}

__global__ void floats(unsigned zero) {
  COMPUTES("add.rp.f32 %0, %1, %2;", 0x3f800000, 1, 0, 0x3f800001);
  COMPUTES("max.f32 %0, %1, 0f40000000;", 0x7fc00000, 0, 0, 0x40000000);
  COMPUTES("cvt.rna.tf32.f32 %0, %1;", 0x3f801000, 0, 0, 0x3f802000);
  COMPUTES("cvt.rn.f16x2.f32 %0, %1, %2;", 0x3f800000, 0xc0000000, 0, 0x3c00c000);
  COMPUTES("cvt.rni.sat.u8.f32 %0, %1;", 0x44000000, 0, 0, 255);
  COMPUTES("fma.rn.f16x2 %0, %1, %2, %3;", 0x40003c00, 0x42004200, 0x3c00bc00, 0x47004000);
  double x = 3 + zero;
  float power;
  asm volatile("fma.rn.f64 %0, %0, -1.5, %0;" : "+d"(x));
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(3.0F + zero));
  EXPECT(x == -1.5 && power == 8);
  if (zero != 0) asm volatile("pmevent 1;");  // Only what is reached can be refused.
}

__global__ void lanes() {
  unsigned lane, below, row, next, odd, sum;
  asm("mov.u32 %0, %%laneid; mov.u32 %1, %%lanemask_lt; mov.u32 %2, %%tid.y;"
      : "=r"(lane), "=r"(below), "=r"(row));
  EXPECT(lane == threadIdx.x && below == (1U << lane) - 1 && row == threadIdx.y);
  asm volatile("{ .reg .pred p; shfl.sync.down.b32 %0|p, %1, 1, 31, -1; @!p mov.u32 %0, 99; }"
               : "=r"(next)
               : "r"(lane));
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %1, 0; vote.sync.ballot.b32 %0, !p, -1; }"
               : "=r"(odd)
               : "r"(lane % 2));
  asm volatile("redux.sync.add.u32 %0, %1, 0xffffffff;" : "=r"(sum) : "r"(lane));
  EXPECT(next == (lane == 31 ? 99 : lane + 1) && odd == 0xaaaaaaaa && sum == 496);
  if (row == 1) asm volatile("exit;");
  EXPECT(row == 0);
}

__device__ unsigned shared_address(const void* pointer) {
  return __cvta_generic_to_shared(pointer);
}

__global__ void reverse(const float* in, float* out, int* count) {
  __shared__ float4 tile[64];
  float v[4];
  unsigned address;
  asm("{ .reg .u64 a; cvta.to.shared.u64 a, %1; cvt.u32.u64 %0, a; }" : "=r"(address) : "l"(tile));
  EXPECT(address == shared_address(tile) && __cvta_shared_to_generic(address) == tile);
  asm("ld.global.nc.L1::no_allocate.L2::128B.v4.f32 {%0, %1, %2, %3}, [%4];"
      : "=f"(v[0]), "=f"(v[1]), "=f"(v[2]), "=f"(v[3])
      : "l"(in + 4 * threadIdx.x));
  asm volatile("st.shared.v4.f32 [%0], {%4, %3, %2, %1};" ::"r"(address + 16 * (63 - threadIdx.x)),
               "f"(v[0]), "f"(v[1]), "f"(v[2]), "f"(v[3])
               : "memory");
  asm volatile("bar.sync 0;" ::: "memory");
  asm volatile("ld.shared.v2.f32 {%0, %1}, [%4]; ld.shared.v2.f32 {%2, %3}, [%4 + %5];"
               : "=f"(v[0]), "=f"(v[1]), "=f"(v[2]), "=f"(v[3])
               : "r"(address + 16 * threadIdx.x), "n"(8)
               : "memory");
  for (int i = 0; i < 4; ++i)
    asm volatile("st.global.cs.f32 [%0], %1;" ::"l"(out + 4 * threadIdx.x + i), "f"(v[i]));
  asm volatile("red.global.add.s32 [%0], %1;" ::"l"(count), "r"(-2));
}

// Two stages, of which the second runs past the end of the input.
__global__ void staged(const int* in, int size) {
  __shared__ __align__(16) int stages[2][128];
  for (int stage = 0; stage < 2; ++stage) {
    const int first = 128 * stage + 4 * threadIdx.x;
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(
                     shared_address(&stages[stage][4 * threadIdx.x])),
                 "l"(in + first), "r"(4 * max(0, min(size - first, 4))));
    asm volatile("cp.async.commit_group;");
  }
  asm volatile("cp.async.wait_group %0;" ::"n"(1) : "memory");
  __syncthreads();
  EXPECT(stages[0][threadIdx.x] == threadIdx.x);
  asm volatile("cp.async.wait_all;" ::: "memory");
  __syncthreads();
  EXPECT(stages[1][threadIdx.x] == (128 + threadIdx.x < size ? 128 + threadIdx.x : 0));
}

__global__ void message(int* data, int* flag) {
  if (blockIdx.x == 0) {
    *data = 42;
    asm volatile("st.release.gpu.global.s32 [%0], 1;" ::"l"(flag) : "memory");
    return;
  }
  for (int seen = 0; seen == 0;)
    asm volatile("ld.acquire.gpu.global.s32 %0, [%1];" : "=r"(seen) : "l"(flag) : "memory");
  EXPECT(*data == 42);
}

// The second warp produces and the first consumes. The third takes no part.
__global__ void named_barriers() {
  __shared__ int box[32];
  const int warp = threadIdx.x / 32;
  for (int round = 0; round < 3 && warp < 2; ++round) {
    if (warp == 1) {
      box[threadIdx.x - 32] = round;
      asm volatile("bar.arrive 1, 64; bar.sync 2, 64;" ::: "memory");
    } else {
      asm volatile("bar.sync 1, 64;" ::: "memory");
      EXPECT(box[31 - threadIdx.x] == round);
      asm volatile("bar.arrive 2, 64;" ::: "memory");
    }
  }
}

__device__ void wait_for_phase(unsigned barrier, int parity) {
  asm volatile(
      "{ .reg .pred done; WAIT: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1;"
      "@done bra DONE; bra WAIT; DONE: }" ::"r"(barrier),
      "r"(parity)
      : "memory");
}

__global__ void phases(const int* in) {
  __shared__ std::uint64_t barriers[2];
  __shared__ int box[64];
  const unsigned full = shared_address(barriers);
  if (threadIdx.x < 2)
    asm volatile("mbarrier.init.shared.b64 [%0], 64;" ::"r"(full + 8 * threadIdx.x) : "memory");
  __syncthreads();
  for (int round = 0; round < 2; ++round) {
    asm volatile(
        "cp.async.ca.shared.global [%0], [%1], 4; cp.async.mbarrier.arrive.noinc.shared.b64 "
        "[%2];" ::"r"(shared_address(box + threadIdx.x)),
        "l"(in + 64 * round + threadIdx.x), "r"(full)
        : "memory");
    wait_for_phase(full, round);
    EXPECT(box[63 - threadIdx.x] == 64 * round + 63 - threadIdx.x);
    std::uint64_t token;
    asm volatile("mbarrier.arrive.shared.b64 %0, [%1+8];" : "=l"(token) : "r"(full) : "memory");
    for (int done = 0; done == 0;) {
      asm volatile(
          "{ .reg .pred p; mbarrier.test_wait.shared.b64 p, [%1+8], %2; selp.s32 %0, 1, 0, p; }"
          : "=r"(done)
          : "r"(full), "l"(token)
          : "memory");
    }
  }
}

int main() {
  integers<<<1, 1>>>(0);
  floats<<<1, 1>>>(0);
  lanes<<<1, dim3(32, 2)>>>();
  const Array<float> in(256, 0, 1), out(256);
  const Array<int> count(1), numbers(134, 0, 1), cells(2);
  reverse<<<1, 64>>>(in.data(), out.data(), count.data());
  EXPECT(out.at(0) == 255 && out.at(254) == 1 && count.at(0) == -128);
  staged<<<2, 32>>>(numbers.data(), 134);
  message<<<2, 1>>>(cells.data(), cells.data() + 1);
  named_barriers<<<2, 96>>>();
  phases<<<2, 64>>>(numbers.data());
  return finish();
}
