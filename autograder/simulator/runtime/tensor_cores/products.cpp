#include "tensor_cores/products.hpp"

#include <cfloat>
#include <cmath>
#include <cstring>

#include "execution/collectives.hpp"
#include "execution/sync.hpp"
#include "gpulab_sim/half/formats.hpp"
#include "gpulab_sim/numbers.hpp"
#include "observers/overlap.hpp"
#include "tensor_cores/arithmetic.hpp"
#include "timing/profile.hpp"

namespace sim {
namespace {

using gpulab_sim::abi::Format;

template <class Stored, class Widen>
void gather_as(const Parts& parts, const void* ProductPart::*fragment, FragmentLayout layout,
               Square<double>& matrix, Widen widen) {
  const auto fragments = parts.each(fragment);
  layout.for_each_element([&](int lane, int index, FragmentLayout::Position at) {
    Stored value;
    std::memcpy(&value, static_cast<const Stored*>(fragments[lane]) + index, sizeof value);
    (layout.lines_are_columns ? matrix[at.element][at.line] : matrix[at.line][at.element]) =
        widen(value);
  });
}

void gather(const Parts& parts, const void* ProductPart::*fragment, FragmentType type,
            Square<double>& matrix) {
  const auto as = [&]<class Stored>(Stored, auto widen) {
    gather_as<Stored>(parts, fragment, FragmentLayout(type), matrix, widen);
  };
  const auto same = [](auto value) { return value; };
  switch (type.element) {
    case Element::Int8:
      return as(std::int8_t(), same);
    case Element::UInt8:
      return as(std::uint8_t(), same);
    case Element::Int32:
      return as(std::int32_t(), same);
    case Element::Half:
      return as(std::uint16_t(), [](auto bits) { return gpulab_sim::widen(Format::Half, bits); });
    case Element::BFloat16:
      return as(std::uint16_t(),
                [](auto bits) { return gpulab_sim::widen(Format::BFloat16, bits); });
    case Element::Tf32:
      return as(0U, [](auto bits) { return gpulab_sim::from_bits<float>(bits & ~0x1fffU); });
    case Element::Float:
      return as(0.0F, same);
    case Element::Double:
      return as(0.0, same);
  }
}

template <class Narrow>
void scatter_as(const Parts& parts, FragmentLayout layout, const Square<double>& matrix,
                Narrow narrow) {
  const auto fragments = parts.each(&ProductPart::d);
  layout.for_each_element([&](int lane, int index, FragmentLayout::Position at) {
    const auto value = narrow(layout.lines_are_columns ? matrix[at.element][at.line]
                                                       : matrix[at.line][at.element]);
    std::memcpy(static_cast<char*>(fragments[lane]) + index * sizeof value, &value, sizeof value);
  });
}

void scatter(const Parts& parts, const MatrixProduct& product, const Square<double>& matrix) {
  const auto as = [&](auto narrow) {
    scatter_as(parts,
               FragmentLayout({Role::Accumulator, product.d, product.m, product.n, product.k}),
               matrix, narrow);
  };
  const auto limit = [saturates = product.saturates](double value, double least, double most) {
    return !saturates ? value : std::isnan(value) ? 0 : std::clamp(value, least, most);
  };
  if (product.d == Element::Double) return as([](double value) { return value; });
  if (product.d == Element::Float)
    return as([=](double value) { return static_cast<float>(limit(value, -FLT_MAX, FLT_MAX)); });
  if (product.d == Element::Half)
    return as([=](double value) {
      return gpulab_sim::abi::narrow(Format::Half, limit(value, -65504, 65504));
    });
  as([=](double value) {
    return static_cast<std::uint32_t>(
        static_cast<std::int64_t>(limit(value, INT32_MIN, INT32_MAX)));
  });
}

double cost_against_half(Element element) {
  if (element == Element::Double) return 16;
  if (element == Element::Tf32) return 2;
  return element == Element::Half || element == Element::BFloat16 ? 1 : 0.5;
}

void multiply(const Parts& parts) {
  const ProductPart& part = parts.of<ProductPart>(0);
  const auto [m, n, k, d_element, a_element, b_element, c_element, saturates] = part.product;
  Factor a;             // NOLINT(*-member-init)
  Factor b;             // NOLINT(*-member-init)
  Square<double> sums;  // NOLINT(*-member-init)
  gather(parts, &ProductPart::a, {Role::A, a_element, m, n, k}, a.values);
  gather(parts, &ProductPart::b, {Role::B, b_element, m, n, k}, b.values);
  gather(parts, &ProductPart::c, {Role::Accumulator, c_element, m, n, k}, sums);
  add_product(part.product, part.terms_at_once, a, b, sums);
  scatter(parts, part.product, sums);
}

}  // namespace

void multiply_in_warp(const char* name, ProductPart part, Address caller) {
  const auto share = part.product.m * part.product.n * part.product.k / warp_size;
  count_product(caller, share);
  time_product(site_at(caller), share, cost_against_half(part.product.a), false);
  run_collective({name, multiply, &part}, caller);
}

}  // namespace sim

void gpulab_sim::abi::multiply_fragments(MatrixProduct product, void* d, const void* a,
                                         const void* b, const void* c) noexcept {
  using namespace sim;
  device_thread("mma_sync()");
  const Address caller = SIM_CALLER;
  const auto touch = [&](const void* fragment, Role role, Element element, Access access) {
    const FragmentLayout layout({role, element, product.m, product.n, product.k});
    access_own_part({address_of(fragment), static_cast<std::size_t>(layout.lane_bytes()), access},
                    caller);
  };
  touch(a, Role::A, product.a, Access::Read);
  touch(b, Role::B, product.b, Access::Read);
  touch(c, Role::Accumulator, product.c, Access::Read);
  touch(d, Role::Accumulator, product.d, Access::Write);
  // nvcc makes two instructions of WMMA's one for TF32.
  multiply_in_warp("mma_sync()", {product, product.a == Element::Tf32 ? 4 : product.k, d, a, b, c},
                   caller);
}
