// One operation in another of the processor's rounding modes.
#include <array>
#include <cfenv>
#include <cmath>

#include "gpulab_sim/abi.hpp"

namespace gpulab_sim::abi {
namespace {

// `volatile` keeps the compiler from moving the arithmetic past the changes of mode.
template <class T>
T compute_rounded(Round mode, Formula formula, T x, T y, T z) {
  const volatile T held = x;
  constexpr std::array modes = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  const int usual = std::fegetround();
  std::fesetround(modes[static_cast<int>(mode)]);
  const T first = held;
  const volatile T result = formula == Formula::Add          ? first + y
                            : formula == Formula::Multiply   ? first * y
                            : formula == Formula::Divide     ? first / y
                            : formula == Formula::SquareRoot ? std::sqrt(first)
                                                             : std::fma(first, y, z);
  std::fesetround(usual);
  return result;
}

}  // namespace

float rounded(Round mode, Formula formula, float x, float y, float z) noexcept {
  return compute_rounded<float>(mode, formula, x, y, z);
}
double rounded(Round mode, Formula formula, double x, double y, double z) noexcept {
  return compute_rounded<double>(mode, formula, x, y, z);
}

}  // namespace gpulab_sim::abi
