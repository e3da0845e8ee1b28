// The stand-in for cuRAND: the calls that the host makes.
#pragma once

#include "call.hpp"
#include "random_distributions.hpp"
#include "random_order.hpp"

enum curandStatus : int {
  CURAND_STATUS_SUCCESS = 0,
  CURAND_STATUS_VERSION_MISMATCH = 100,
  CURAND_STATUS_NOT_INITIALIZED,
  CURAND_STATUS_ALLOCATION_FAILED,
  CURAND_STATUS_TYPE_ERROR,
  CURAND_STATUS_OUT_OF_RANGE,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE,
  CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  CURAND_STATUS_LAUNCH_FAILURE = 201,
  CURAND_STATUS_PREEXISTING_FAILURE,
  CURAND_STATUS_INITIALIZATION_FAILED,
  CURAND_STATUS_ARCH_MISMATCH,
  CURAND_STATUS_INTERNAL_ERROR = 999,
};
using curandStatus_t = curandStatus;

enum curandRngType : int {
  CURAND_RNG_PSEUDO_DEFAULT = 100,
  CURAND_RNG_PSEUDO_XORWOW,
  CURAND_RNG_PSEUDO_MRG32K3A = 121,
  CURAND_RNG_PSEUDO_MTGP32 = 141,
  CURAND_RNG_PSEUDO_MT19937,
  CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
  CURAND_RNG_QUASI_DEFAULT = 200,
  CURAND_RNG_QUASI_SOBOL32,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
  CURAND_RNG_QUASI_SOBOL64,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL64,
};
using curandRngType_t = curandRngType;

enum curandOrdering : int {
  CURAND_ORDERING_PSEUDO_BEST = 100,
  CURAND_ORDERING_PSEUDO_DEFAULT,
  CURAND_ORDERING_PSEUDO_SEEDED,
  CURAND_ORDERING_PSEUDO_LEGACY,
  CURAND_ORDERING_PSEUDO_DYNAMIC,
  CURAND_ORDERING_QUASI_DEFAULT = 201,
};
using curandOrdering_t = curandOrdering;

struct curandGenerator_st : gpulab_sim::libraries::Context {
  gpulab_sim::libraries::Life life = gpulab_sim::libraries::Life::Alive;
  bool on_host = false;
  curandOrdering ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
  gpulab_sim::libraries::rng::Sequence sequence{false};
};
using curandGenerator_t = curandGenerator_st*;

namespace gpulab_sim::libraries::rng {

/// `if_invalid` is the status for an argument that the body refuses.
template <class Body>
curandStatus attempt(const Call& call, curandStatus if_invalid, Body body) {
  try {
    body(call);
    return CURAND_STATUS_SUCCESS;
  } catch (const Refused& refused) {
    return refused.why == Refusal::NoHandle       ? CURAND_STATUS_NOT_INITIALIZED
           : refused.why == Refusal::NoMemory     ? CURAND_STATUS_ALLOCATION_FAILED
           : refused.why == Refusal::InvalidValue ? if_invalid
                                                  : CURAND_STATUS_LAUNCH_FAILURE;
  }
}

template <class Body>
curandStatus with_generator(const char* name, curandGenerator_t generator, Body body,
                            curandStatus if_invalid = CURAND_STATUS_OUT_OF_RANGE) {
  return attempt(Call(name), if_invalid, [&](const Call& call) {
    call.alive("generator", generator, Refusal::NoHandle);
    body(call);
  });
}

inline curandStatus create(curandGenerator_t* generator, curandRngType type, bool on_host) {
  if (type >= CURAND_RNG_QUASI_DEFAULT && type <= CURAND_RNG_QUASI_SCRAMBLED_SOBOL64)
    abi::unsupported("cuRAND's Sobol generators");
  if (type == CURAND_RNG_PSEUDO_MRG32K3A) abi::unsupported("cuRAND's MRG32k3a generator");
  if (type == CURAND_RNG_PSEUDO_MTGP32 || type == CURAND_RNG_PSEUDO_MT19937)
    abi::unsupported("cuRAND's Mersenne Twister generators");
  return attempt(Call("curandCreateGenerator"), CURAND_STATUS_TYPE_ERROR, [&](const Call& call) {
    const bool is_philox = type == CURAND_RNG_PSEUDO_PHILOX4_32_10;
    call.require(is_philox || type == CURAND_RNG_PSEUDO_DEFAULT || type == CURAND_RNG_PSEUDO_XORWOW,
                 "Use CURAND_RNG_PSEUDO_DEFAULT.", "%d is no type of generator", type);
    create_handle(call, generator);
    (*generator)->on_host = on_host;
    (*generator)->sequence = Sequence(is_philox);
  });
}

template <int Drawn, class T, class Draw>
curandStatus generate(const char* name, curandGenerator_t generator, T* out, std::size_t count,
                      Draw draw) {
  const auto body = [&](const Call& call) {
    call.require(count % Drawn == 0 || generator->sequence.is_philox(),
                 "Normal numbers are made in pairs. Round the count and the array's size up.",
                 "`n` is %zu, and must be even", count);
    if (generator->on_host || count == 0) return;
    call.require_on_device("outputPtr", out);
    wait_for_turn(*generator);
    generator->sequence.generate<Drawn>(out, count, draw);
  };
  const curandStatus status =
      with_generator(name, generator, body, CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  // Outside the call, device memory is closed to a generator on the host.
  if (status == CURAND_STATUS_SUCCESS && generator->on_host)
    generator->sequence.generate<Drawn>(out, count, draw);
  return status;
}

template <bool Logarithmic, class T>
curandStatus generate_normal(const char* name, curandGenerator_t generator, T* out,
                             std::size_t count, T mean, T deviation) {
  return generate<2>(name, generator, out, count, [=](auto* state, T* pair) {
    const auto [x, y] = normals<T>(state);
    pair[0] = Logarithmic ? std::exp(mean + deviation * x) : mean + deviation * x;
    pair[1] = Logarithmic ? std::exp(mean + deviation * y) : mean + deviation * y;
  });
}

}  // namespace gpulab_sim::libraries::rng

inline curandStatus curandCreateGenerator(curandGenerator_t* generator, curandRngType type) {
  return gpulab_sim::libraries::rng::create(generator, type, false);
}

inline curandStatus curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType type) {
  return gpulab_sim::libraries::rng::create(generator, type, true);
}

inline curandStatus curandDestroyGenerator(curandGenerator_t generator) {
  return gpulab_sim::libraries::rng::with_generator(__func__, generator, [&](auto&) {
    generator->sequence = gpulab_sim::libraries::rng::Sequence(false);
    destroy_handle(*generator);
  });
}

inline curandStatus curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return gpulab_sim::libraries::rng::with_generator(__func__, generator,
                                                    [&](auto&) { generator->stream = stream; });
}

inline curandStatus curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                       unsigned long long seed) {
  return gpulab_sim::libraries::rng::with_generator(
      __func__, generator, [&](auto&) { generator->sequence.set_seed(seed); });
}

inline curandStatus curandSetGeneratorOffset(curandGenerator_t generator,
                                             unsigned long long offset) {
  return gpulab_sim::libraries::rng::with_generator(
      __func__, generator, [&](auto&) { generator->sequence.set_offset(offset); });
}

inline curandStatus curandGenerateSeeds(curandGenerator_t generator) {
  return gpulab_sim::libraries::rng::with_generator(__func__, generator,
                                                    [&](auto&) { generator->sequence.restart(); });
}

inline curandStatus curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering order) {
  if (order == CURAND_ORDERING_PSEUDO_SEEDED || order == CURAND_ORDERING_PSEUDO_DYNAMIC)
    gpulab_sim::abi::unsupported("cuRAND's SEEDED and DYNAMIC orderings");
  return gpulab_sim::libraries::rng::with_generator(__func__, generator, [&](auto& call) {
    call.require(order >= CURAND_ORDERING_PSEUDO_BEST && order <= CURAND_ORDERING_PSEUDO_LEGACY,
                 "Use CURAND_ORDERING_PSEUDO_DEFAULT.", "this generator has no ordering %d", order);
    if (order != generator->ordering) generator->sequence.restart();
    generator->ordering = order;
  });
}

inline curandStatus curandGenerate(curandGenerator_t generator, unsigned* out, size_t count) {
  return gpulab_sim::libraries::rng::generate<1>(
      __func__, generator, out, count, [](auto* state, unsigned* to) { *to = curand(state); });
}

inline curandStatus curandGenerateUniform(curandGenerator_t generator, float* out, size_t count) {
  return gpulab_sim::libraries::rng::generate<1>(
      __func__, generator, out, count, [](auto* state, float* to) { *to = curand_uniform(state); });
}

inline curandStatus curandGenerateUniformDouble(curandGenerator_t generator, double* out,
                                                size_t count) {
  using namespace gpulab_sim::libraries;
  return rng::generate<1>(__func__, generator, out, count,
                          [](auto* state, double* to) { *to = rng::fine_uniform(state); });
}

#define GPULAB_SIM_GENERATE(name, T, logarithmic)                                                 \
  inline curandStatus name(curandGenerator_t generator, T* out, size_t count, T mean,             \
                           T deviation) {                                                         \
    return gpulab_sim::libraries::rng::generate_normal<logarithmic>(#name, generator, out, count, \
                                                                    mean, deviation);             \
  }
GPULAB_SIM_GENERATE(curandGenerateNormal, float, false)
GPULAB_SIM_GENERATE(curandGenerateNormalDouble, double, false)
GPULAB_SIM_GENERATE(curandGenerateLogNormal, float, true)
GPULAB_SIM_GENERATE(curandGenerateLogNormalDouble, double, true)
#undef GPULAB_SIM_GENERATE
