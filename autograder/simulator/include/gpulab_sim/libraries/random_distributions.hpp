// The stand-in for cuRAND: the uniform, normal and log-normal distributions of a state.
#pragma once

#include <cmath>

#include "random_states.hpp"

namespace gpulab_sim::libraries::rng {

/// In (0, 1], with 53 bits from two integers.
template <State S>
double fine_uniform(S* state) {
  const unsigned long long low = curand(state);
  const unsigned long long high = curand(state);
  return static_cast<double>(low ^ high << 21) * 0x1p-53 + 0x1p-54;
}

template <State S>
float uniform(S* state) {
  return static_cast<float>(curand(state)) * 0x1p-32F + 0x1p-33F;
}

template <class T>
using Two = std::conditional_t<std::is_same_v<T, float>, float2, double2>;

/// Two normal numbers, by the Box-Muller transform.
template <class T, State S>
Two<T> normals(S* state) {
  constexpr T turn = static_cast<T>(6.283185307179586);
  const auto next = [&]() -> T { return sizeof(T) == 4 ? uniform(state) : fine_uniform(state); };
  const T radius = std::sqrt(-2 * std::log(next()));
  const T angle = turn * next();
  return {radius * std::sin(angle), radius * std::cos(angle)};
}

template <class T, State S>
Two<T> log_normals(S* state, T mean, T deviation) {
  const auto [x, y] = normals<T>(state);
  return {std::exp(mean + deviation * x), std::exp(mean + deviation * y)};
}

template <class T, class Draw>
T one_of_two(Spare wanted, Spare& kind, T& spare, Draw draw) {
  if (kind == wanted) {
    kind = Spare::None;
    return spare;
  }
  const auto [x, y] = draw();
  kind = wanted;
  spare = y;
  return x;
}

}  // namespace gpulab_sim::libraries::rng

template <gpulab_sim::libraries::rng::State State>
float curand_uniform(State* state) {
  return gpulab_sim::libraries::rng::uniform(state);
}

inline double curand_uniform_double(curandStateXORWOW* state) {
  return gpulab_sim::libraries::rng::fine_uniform(state);
}

inline double curand_uniform_double(curandStatePhilox4_32_10* state) {
  return (curand(state) + 1.0) * 0x1p-32;
}

inline double2 curand_uniform2_double(curandStatePhilox4_32_10* state) {
  using gpulab_sim::libraries::rng::fine_uniform;
  return {fine_uniform(state), fine_uniform(state)};
}

inline float4 curand_uniform4(curandStatePhilox4_32_10* state) {
  using gpulab_sim::libraries::rng::uniform;
  return {uniform(state), uniform(state), uniform(state), uniform(state)};
}

inline double4 curand_uniform4_double(curandStatePhilox4_32_10* state) {
  using gpulab_sim::libraries::rng::fine_uniform;
  return {fine_uniform(state), fine_uniform(state), fine_uniform(state), fine_uniform(state)};
}

#define GPULAB_SIM_NORMALS(T, suffix)                                                            \
  template <gpulab_sim::libraries::rng::State State>                                             \
  T##2 curand_normal2##suffix(State* state) {                                                    \
    return gpulab_sim::libraries::rng::normals<T>(state);                                        \
  }                                                                                              \
  template <gpulab_sim::libraries::rng::State State>                                             \
  T##2 curand_log_normal2##suffix(State* state, T mean, T deviation) {                           \
    return gpulab_sim::libraries::rng::log_normals(state, mean, deviation);                      \
  }                                                                                              \
  template <gpulab_sim::libraries::rng::State State>                                             \
  T curand_normal##suffix(State* state) {                                                        \
    using namespace gpulab_sim::libraries::rng;                                                  \
    return one_of_two(Spare::Normal, state->T##_kind, state->spare_##T,                          \
                      [&] { return normals<T>(state); });                                        \
  }                                                                                              \
  template <gpulab_sim::libraries::rng::State State>                                             \
  T curand_log_normal##suffix(State* state, T mean, T deviation) {                               \
    using namespace gpulab_sim::libraries::rng;                                                  \
    return one_of_two(Spare::LogNormal, state->T##_kind, state->spare_##T,                       \
                      [&] { return log_normals(state, mean, deviation); });                      \
  }                                                                                              \
  inline T##4 curand_normal4##suffix(curandStatePhilox4_32_10* state) {                          \
    const T##2 first = curand_normal2##suffix(state);                                            \
    const T##2 second = curand_normal2##suffix(state);                                           \
    return {first.x, first.y, second.x, second.y};                                               \
  }                                                                                              \
  inline T##4 curand_log_normal4##suffix(curandStatePhilox4_32_10* state, T mean, T deviation) { \
    const T##2 first = curand_log_normal2##suffix(state, mean, deviation);                       \
    const T##2 second = curand_log_normal2##suffix(state, mean, deviation);                      \
    return {first.x, first.y, second.x, second.y};                                               \
  }
GPULAB_SIM_NORMALS(float, )
GPULAB_SIM_NORMALS(double, _double)
#undef GPULAB_SIM_NORMALS
