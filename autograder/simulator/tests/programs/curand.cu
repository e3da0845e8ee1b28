// cuRAND's numbers, against fingerprints of what the real library gives.
#include <curand.h>
#include <curand_kernel.h>

#include <cmath>

#include "library_checks.cuh"

using Philox = curandStatePhilox4_32_10_t;
static_assert(sizeof(curandState) == 48 && sizeof(Philox) == 64);

/// Integers and uniform numbers must be exact. The others are added up, each with its own weight.
struct Fingerprint {
  unsigned hash = 0;
  double sum = 0;

  __host__ __device__ void exact(double value) {
    const auto bits = static_cast<unsigned long long>(value < 2 ? value * 0x1p60 : value);
    hash = hash * 31 + static_cast<unsigned>(bits ^ bits >> 32);
  }
  __host__ __device__ void close(double value) {
    hash = hash * 31 + 1;
    sum += value * (1 + hash % 7);
  }
  void must_be(unsigned wanted_hash, double wanted_sum, int line = __builtin_LINE()) const {
    if (hash == wanted_hash && std::abs(sum - wanted_sum) < 0.005) return;
    std::printf("line %d: %#x, %.3f\n", line, hash, sum);
    ++failures;
  }
};

template <class State>
__device__ void draw(State* state, Fingerprint& print) {
  for (int i = 0; i < 3; ++i) {
    print.exact(curand(state));
    print.exact(curand_uniform(state));
    print.close(curand_normal(state));
    print.exact(curand_uniform_double(state));
    print.close(curand_normal_double(state));
    print.close(curand_normal2(state).y);
    print.close(curand_normal2_double(state).x);
  }
  for (int i = 0; i < 3; ++i) {
    print.close(curand_log_normal(state, 1.0F * i, 0.5F));
    print.close(curand_log_normal_double(state, 1.0 * i, 0.5));
    print.close(curand_log_normal2(state, 0, 1).x);
    print.close(curand_log_normal2_double(state, 0, 1).y);
  }
  skipahead(1234567ULL, state);
  skipahead_sequence(3ULL, state);
  print.exact(curand(state));
}

template <class State>
__global__ void on_device(State* state, Fingerprint* result) {
  Fingerprint print;
  for (const unsigned long long large : {0ULL, 5ULL, 0x123456789abcdef1ULL, ~0ULL}) {
    curand_init(large + 42, large, large / 3, state);
    draw(state, print);
    State copy = *state;
    if constexpr (sizeof(State) == sizeof(Philox)) {
      print.exact(curand4(&copy).z);
      print.exact(curand_uniform4(&copy).w);
      print.exact(curand_uniform2_double(&copy).y);
      print.exact(curand_uniform4_double(&copy).z);
      print.close(curand_normal4(&copy).z);
      print.close(curand_normal4_double(&copy).w);
      print.close(curand_log_normal4(&copy, 0, 1).w);
      print.close(curand_log_normal4_double(&copy, 0, 1).z);
    }
    print.exact(curand(&copy));
  }
  *result = print;
}

template <class State>
Fingerprint device_calls() {
  State* state = nullptr;
  Fingerprint* result = nullptr;
  ok(cudaMalloc(&state, sizeof(State)));
  ok(cudaMalloc(&result, sizeof(Fingerprint)));
  on_device<<<1, 1>>>(state, result);
  Fingerprint print;
  ok(cudaMemcpy(&print, result, sizeof print, cudaMemcpyDeviceToHost));
  ok(cudaFree(state));
  ok(cudaFree(result));
  return print;
}

Fingerprint host_calls(curandRngType_t type, bool on_host) {
  curandGenerator_t generator = nullptr;
  ok(on_host ? curandCreateGeneratorHost(&generator, type)
             : curandCreateGenerator(&generator, type));
  std::vector<double> host(9000);
  void* device = nullptr;
  ok(cudaMalloc(&device, host.size() * sizeof(double)));
  Fingerprint print;
  const auto take = [&]<class T>(curandStatus_t (*call)(curandGenerator_t, T*, size_t), size_t n) {
    ok(call(generator, static_cast<T*>(on_host ? host.data() : device), n));
    if (!on_host) ok(cudaMemcpy(host.data(), device, n * sizeof(T), cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < n; ++i) print.exact(reinterpret_cast<T*>(host.data())[i]);
  };
  const auto take_normal =
      [&]<class T>(curandStatus_t (*call)(curandGenerator_t, T*, size_t, T, T)) {
        ok(call(generator, static_cast<T*>(on_host ? host.data() : device), 6, 1, 0.5));
        if (!on_host) ok(cudaMemcpy(host.data(), device, 6 * sizeof(T), cudaMemcpyDeviceToHost));
        for (int i = 0; i < 6; ++i) print.close(reinterpret_cast<T*>(host.data())[i]);
      };

  take(curandGenerate, 5);
  ok(curandSetPseudoRandomGeneratorSeed(generator, 0x1234567890ULL));
  take(curandGenerate, 3);
  for (const unsigned long long offset : {0ULL, 3 * 262144ULL - 1001}) {
    ok(curandSetGeneratorOffset(generator, offset));
    take(curandGenerateUniformDouble, 4099);
    take_normal(curandGenerateNormal);
    take_normal(curandGenerateNormalDouble);
    take(curandGenerateUniform, 9000);
    take_normal(curandGenerateLogNormal);
    take_normal(curandGenerateLogNormalDouble);
    ok(curandGenerateSeeds(generator));
    take(curandGenerate, 7);
  }
  ok(curandDestroyGenerator(generator));
  ok(cudaFree(device));
  return print;
}

void statuses() {
  allow_refusals();
  curandGenerator_t generator = nullptr;
  expect_status(curandGenerate(generator, nullptr, 1), 101);
  ok(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_XORWOW));
  const OnDevice<float> out = {0, 0, 0};
  expect_status(curandGenerateNormal(generator, out, 3, 0, 1), 105);
  expect_status(curandSetGeneratorOrdering(generator, CURAND_ORDERING_QUASI_DEFAULT), 104);
  ok(curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_LEGACY));
  ok(curandDestroyGenerator(generator));
}

int main() {
  device_calls<curandState>().must_be(0x5ab356e6, 569.044);
  device_calls<Philox>().must_be(0xb6bc311a, 652.937);
  for (const bool on_host : {false, true}) {
    host_calls(CURAND_RNG_PSEUDO_DEFAULT, on_host).must_be(0xcaa41a36, 353.102);
    host_calls(CURAND_RNG_PSEUDO_PHILOX4_32_10, on_host).must_be(0xce4adc78, 328.957);
  }
  statuses();
  return verdict();
}
