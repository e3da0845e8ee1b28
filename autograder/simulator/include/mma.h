// WMMA: a warp multiplies small matrices, of which each lane holds a fragment.
#pragma once

#include "cuda_bf16.h"
#include "cuda_runtime.h"
#include "gpulab_sim/tensor_cores.hpp"

namespace nvcuda::wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
namespace precision {
struct tf32;
}
// Empty, so that an error names the missing type, and it is reported as unsupported.
namespace experimental::precision {}
enum layout_t { mem_row_major, mem_col_major };

}  // namespace nvcuda::wmma

namespace gpulab_sim::wmma {

using namespace nvcuda::wmma;
using abi::Element;
using abi::Role;

template <class T>
constexpr Element element_of = std::is_same_v<T, signed char>       ? Element::Int8
                               : std::is_same_v<T, unsigned char>   ? Element::UInt8
                               : std::is_same_v<T, int>             ? Element::Int32
                               : std::is_same_v<T, __half>          ? Element::Half
                               : std::is_same_v<T, __nv_bfloat16>   ? Element::BFloat16
                               : std::is_same_v<T, precision::tf32> ? Element::Tf32
                               : std::is_same_v<T, float>           ? Element::Float
                                                                    : Element::Double;

template <class Use>
constexpr Role role_of = std::is_same_v<Use, matrix_a>   ? Role::A
                         : std::is_same_v<Use, matrix_b> ? Role::B
                                                         : Role::Accumulator;

template <class Use, int M, int N, int K, class T, class Layout>
constexpr bool exists() {
  const bool is_sum = role_of<Use> == Role::Accumulator;
  if (is_sum ? !std::is_void_v<Layout> : !OneOf<Layout, row_major, col_major>) return false;
  if (M == 8 && N == 8 && K == 4) return OneOf<T, double>;
  if (M == 16 && N == 16 && K == 8) return is_sum ? OneOf<T, float> : OneOf<T, precision::tf32>;
  return M * N == 256 && M >= 8 && N >= 8 && K == 16 &&
         (is_sum ? OneOf<T, __half, float, int>
                 : OneOf<T, __half, __nv_bfloat16, signed char, unsigned char>);
}

template <class In, class Sum>
concept Accumulates = (OneOf<In, __half> && OneOf<Sum, __half, float>) ||
                      (OneOf<In, __nv_bfloat16, precision::tf32> && OneOf<Sum, float>) ||
                      (OneOf<In, signed char, unsigned char> && OneOf<Sum, int>) ||
                      (OneOf<In, double> && OneOf<Sum, double>);

template <class T>
using Stored = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;

}  // namespace gpulab_sim::wmma

namespace nvcuda::wmma {

template <class Use, int M, int N, int K, class T, class Layout = void>
struct alignas(8) fragment {
  static_assert(gpulab_sim::wmma::exists<Use, M, N, K, T, Layout>(),
                "WMMA has no fragment with this shape, type and layout");
  static constexpr gpulab_sim::abi::FragmentType gpulab_type = {
      gpulab_sim::wmma::role_of<Use>, gpulab_sim::wmma::element_of<T>, M, N, K};

  using element_type = T;
  using storage_element_type = gpulab_sim::wmma::Stored<T>;
  // An operand of halves always has 16 elements, of which the later ones may be copies.
  static constexpr int num_elements = std::is_same_v<Use, accumulator> ? M * N / 32
                                      : std::is_same_v<T, __half>      ? 16
                                      : std::is_same_v<Use, matrix_a>  ? M * K / 32
                                                                       : K * N / 32;
  static constexpr int num_storage_elements = num_elements;

  storage_element_type x[num_elements];
};

template <class Use, int M, int N, int K, class T, class Layout>
GPULAB_SIM_INLINE void fill_fragment(fragment<Use, M, N, K, T, Layout>& part,
                                     const gpulab_sim::wmma::Stored<T>& value) {
  for (auto& element : part.x) element = value;
}

template <class Use, int M, int N, int K, class T, gpulab_sim::OneOf<row_major, col_major> Layout>
GPULAB_SIM_INLINE void load_matrix_sync(fragment<Use, M, N, K, T, Layout>& part,
                                        const gpulab_sim::wmma::Stored<T>* matrix, unsigned ldm) {
  gpulab_sim::abi::load_fragment(part.gpulab_type, part.x, matrix, ldm,
                                 std::is_same_v<Layout, col_major>);
}

template <int M, int N, int K, class T>
GPULAB_SIM_INLINE void load_matrix_sync(fragment<accumulator, M, N, K, T>& part,
                                        const gpulab_sim::wmma::Stored<T>* matrix, unsigned ldm,
                                        layout_t layout) {
  gpulab_sim::abi::load_fragment(part.gpulab_type, part.x, matrix, ldm, layout == mem_col_major);
}

template <int M, int N, int K, class T>
GPULAB_SIM_INLINE void store_matrix_sync(gpulab_sim::wmma::Stored<T>* matrix,
                                         const fragment<accumulator, M, N, K, T>& part,
                                         unsigned ldm, layout_t layout) {
  gpulab_sim::abi::store_fragment(part.gpulab_type, part.x, matrix, ldm, layout == mem_col_major);
}

template <int M, int N, int K, class D, class In, class LayoutA, class LayoutB, class C>
requires gpulab_sim::wmma::Accumulates<In, D> && gpulab_sim::wmma::Accumulates<In, C>
    GPULAB_SIM_INLINE void mma_sync(fragment<accumulator, M, N, K, D>& d,
                                    const fragment<matrix_a, M, N, K, In, LayoutA>& a,
                                    const fragment<matrix_b, M, N, K, In, LayoutB>& b,
                                    const fragment<accumulator, M, N, K, C>& c, bool satf = false) {
  using gpulab_sim::wmma::element_of;
  gpulab_sim::abi::multiply_fragments(
      {M, N, K, element_of<D>, element_of<In>, element_of<In>, element_of<C>, satf}, d.x, a.x, b.x,
      c.x);
}

/// To the nearest with 10 bits of fraction, and away from zero in a tie.
GPULAB_SIM_INLINE float __float_to_tf32(float x) {
  return std::isfinite(x) ? __uint_as_float((__float_as_uint(x) + 0x1000) & ~0x1fffU) : x;
}

}  // namespace nvcuda::wmma
