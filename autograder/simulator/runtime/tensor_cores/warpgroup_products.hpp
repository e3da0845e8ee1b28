// The product of wgmma: 64 x 16 elements of A, times 16 x n of B, added to a warpgroup's sums.
#pragma once

#include "execution/async_state.hpp"
#include "tensor_cores/fragments.hpp"

namespace sim {

inline constexpr int widest_product = 256;

/// A matrix in shared memory, as its descriptor and the instruction's flags give it.
struct SharedMatrix {
  Address start = 0;  // 0 if it is in registers
  unsigned leading_offset = 0;
  unsigned stride_offset = 0;
  unsigned swizzle_width = 0;
  unsigned base_offset = 0;
  bool is_transposed = false;  // so that M or N, not K, runs along its rows

  bool operator==(const SharedMatrix&) const = default;
};

/// One thread's part in a wgmma.
struct WarpgroupPart {
  int n;
  Element element;
  bool negates;
  SharedMatrix a;
  SharedMatrix b;
  std::array<std::uint16_t, 8> a_fragment;
  std::array<float, widest_product / 2> sums;
  AsyncAccess started;
};

/// Waits for the running thread's whole warpgroup.
void multiply_in_warpgroup(WarpgroupPart& part, Address caller);

}  // namespace sim
