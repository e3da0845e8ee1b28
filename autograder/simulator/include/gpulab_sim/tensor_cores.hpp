// The runtime's calls for matrices that are spread over the lanes of a warp.
#pragma once

#include <cstdint>

namespace gpulab_sim::abi {

enum class Element : std::uint8_t { Int8, UInt8, Int32, Half, BFloat16, Tf32, Float, Double };
enum class Role : std::uint8_t { A, B, Accumulator };

/// One matrix of a product of m x k by k x n.
struct FragmentType {
  Role role;
  Element element;
  std::uint8_t m, n, k;
};

/// `stride` is the leading dimension, in elements.
void load_fragment(FragmentType type, void* fragment, const void* matrix, unsigned stride,
                   bool is_column_major) noexcept;
void store_fragment(FragmentType type, const void* fragment, void* matrix, unsigned stride,
                    bool is_column_major) noexcept;

/// D = A * B + C
struct MatrixProduct {
  std::uint8_t m, n, k;
  Element d, a, b, c;
  bool saturates;
};
void multiply_fragments(MatrixProduct product, void* d, const void* a, const void* b,
                        const void* c) noexcept;

}  // namespace gpulab_sim::abi
