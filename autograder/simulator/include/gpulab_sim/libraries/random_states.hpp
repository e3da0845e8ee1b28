// The stand-in for cuRAND: the states of XORWOW and Philox, and their sequences of integers.
#pragma once

#include <cuda_runtime.h>

#include "unchecked.hpp"

namespace gpulab_sim::libraries::rng {

/// Normal numbers come in pairs, and a state keeps the second for the next call.
enum class Spare : int { None, Normal, LogNormal };

constexpr unsigned xorwow_increment = 362437;

/// The ten rounds of Philox 4x32, from Salmon and others, "Parallel random numbers" (2011).
[[gnu::noinline]] inline uint4 philox(unsigned __int128 counter, unsigned long long key) {
  unsigned a = counter, b = counter >> 32, c = counter >> 64, d = counter >> 96;
  unsigned low_key = key, high_key = key >> 32;
  for (int round = 0; round < 10; ++round) {
    const unsigned long long first = 0xd2511f53ULL * a;
    const unsigned long long second = 0xcd9e8d57ULL * c;
    a = (second >> 32) ^ b ^ low_key;
    b = second;
    c = (first >> 32) ^ d ^ high_key;
    d = first;
    low_key += 0x9e3779b9;
    high_key += 0xbb67ae85;
  }
  return {a, b, c, d};
}

}  // namespace gpulab_sim::libraries::rng

// Both have the real sizes, and no padding, which a copy would read unset.

struct curandStateXORWOW {
  unsigned counter;
  unsigned words[5];
  gpulab_sim::libraries::rng::Spare float_kind, double_kind;
  float spare_float;
  unsigned unused;
  double spare_double;
};

struct curandStatePhilox4_32_10 {
  unsigned __int128 counter;
  uint4 output;  // for that counter
  unsigned long long key;
  unsigned used;  // of the output
  gpulab_sim::libraries::rng::Spare float_kind, double_kind;
  float spare_float;
  double spare_double;
};

using curandStateXORWOW_t = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandState = curandStateXORWOW;
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

namespace gpulab_sim::libraries::rng {

inline void skip(curandStateXORWOW& state, unsigned long long subsequences,
                 unsigned long long steps) {
  curandStateXORWOW copy = state;  // so that the state's accesses are checked
  abi::xorshift_skip(copy.words, subsequences, steps);
  copy.counter += xorwow_increment * static_cast<unsigned>(steps);
  state = copy;
}

inline void skip(curandStatePhilox4_32_10& state, unsigned long long subsequences,
                 unsigned long long steps) {
  const unsigned used = state.used + steps % 4;
  state.counter += (static_cast<unsigned __int128>(subsequences) << 64) + steps / 4 + used / 4;
  state.used = used % 4;
  state.output = philox(state.counter, state.key);
}

inline void seed_state(curandStateXORWOW& state, unsigned long long seed) {
  const unsigned low = (static_cast<unsigned>(seed) ^ 0xaad26b49) * 1099087573U;
  const unsigned high = (static_cast<unsigned>(seed >> 32) ^ 0xf7dcefdd) * 2591861531U;
  state = {6615241 + low + high,
           {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
}

inline void seed_state(curandStatePhilox4_32_10& state, unsigned long long seed) {
  state = {0, {}, seed};
}

template <class T>
concept State = requires(T state) {
  seed_state(state, 0);
};

}  // namespace gpulab_sim::libraries::rng

template <gpulab_sim::libraries::rng::State State>
void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 State* state) {
  gpulab_sim::libraries::rng::seed_state(*state, seed);
  gpulab_sim::libraries::rng::skip(*state, subsequence, offset);
}

template <gpulab_sim::libraries::rng::State State>
void skipahead(unsigned long long steps, State* state) {
  gpulab_sim::libraries::rng::skip(*state, 0, steps);
}

template <gpulab_sim::libraries::rng::State State>
void skipahead_sequence(unsigned long long subsequences, State* state) {
  gpulab_sim::libraries::rng::skip(*state, subsequences, 0);
}

inline unsigned curand(curandStateXORWOW* state) {
  state->counter += gpulab_sim::libraries::rng::xorwow_increment;
  return gpulab_sim::abi::xorshift_step(state->words) + state->counter;
}

inline unsigned curand(curandStatePhilox4_32_10* state) {
  const unsigned used = state->used++;
  const uint4 output = state->output;
  if (used == 3) skipahead(0, state);
  return used == 0 ? output.x : used == 1 ? output.y : used == 2 ? output.z : output.w;
}

inline uint4 curand4(curandStatePhilox4_32_10* state) {
  return {curand(state), curand(state), curand(state), curand(state)};
}
