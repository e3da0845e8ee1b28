// A size with a promise of alignment. It lies where newer versions of Thrust look for libcu++'s.
#pragma once

#include <cstddef>

#include "gpulab_sim/qualifiers.hpp"

namespace cuda {

template <::std::size_t Alignment>
struct aligned_size_t {
  static constexpr ::std::size_t align = Alignment;
  ::std::size_t value;

  GPULAB_SIM_INLINE constexpr explicit aligned_size_t(::std::size_t bytes) : value(bytes) {}
  GPULAB_SIM_INLINE constexpr operator ::std::size_t() const { return value; }
};

}  // namespace cuda
