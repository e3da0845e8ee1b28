// Correct uses of __CUDA_ARCH__.
#include "checks.cuh"

#if __CUDA_ARCH__ >= 700
#define STEP 2
constexpr int rounds = 3;
constexpr int threads = 32;
#else
#define STEP 1
constexpr int rounds = 6;
constexpr int threads = 32;
#endif

struct Tuning {
  static constexpr int step = STEP;
  static constexpr int blocks = 1;
};

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
__device__ void add(int* total, int value) { atomicAdd(total, value); }
#endif

#ifdef __CUDA_ARCH__
__device__ int bits_on_device(unsigned x) { return __popc(x); }
#else
inline int bits_on_host(unsigned x) { return __builtin_popcount(x); }
#endif

__host__ __device__ int bits(unsigned x) {
#ifdef __CUDA_ARCH__
  return bits_on_device(x);
#else
  return bits_on_host(x);
#endif
}

#ifdef __CUDA_ARCH__
#define BOTH __host__ __device__
#else
#define BOTH
#endif

__constant__ int on_device[] = {1, 2};
const int on_host[] = {3, 4};

BOTH int look_up(int i) {
#ifdef __CUDA_ARCH__
  return on_device[i];
#else
  return on_host[i];
#endif
}

__global__ void look(int* out) { *out = look_up(1); }

template <class Body>
__global__ void __launch_bounds__(threads* STEP) repeat(Body body) {
  for (int i = 0; i < rounds * Tuning::step; ++i) body();
}

int main() {
  const Array<int> out(1);
  int* total = out.data();
  repeat<<<Tuning::blocks, threads>>>([=] __device__ {
    int* place = total;
#if __CUDA_ARCH__ >= 600
    add(place, bits(STEP));
#endif
  });
  const int rounds = 6;
  EXPECT(out.at(0) == rounds * threads * bits(4));
  look<<<1, 1>>>(total);
  EXPECT(out.at(0) == 2 && look_up(1) == 4);
  return finish();
}
