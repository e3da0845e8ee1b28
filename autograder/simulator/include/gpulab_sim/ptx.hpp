// What the rewriter turns inline PTX into, and the addresses that PTX takes. The runtime reads the
// text, so an instruction that it lacks is refused only if it is reached.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "numbers.hpp"

namespace gpulab_sim {

namespace abi {
/// `operands` holds the bits of %0, %1 and so on, both before and afterwards. Those that are
/// marked in `by_address` hold the address of a float instead.
void run_ptx(const char* text, std::uint64_t* operands, std::size_t count,
             const bool* by_address = nullptr) noexcept;

/// For a __grid_constant__ parameter, which here lies on the thread's stack like any other.
void add_grid_constant(const volatile void* parameter, std::size_t bytes) noexcept;

std::uint32_t to_shared_address(const volatile void* pointer) noexcept;
void* from_shared_address(std::uint32_t address) noexcept;
}  // namespace abi

struct PtxInput {
  std::uint64_t bits;
  GPULAB_SIM_INLINE void receive(std::uint64_t /*result*/) const {}
};

template <class T>
struct PtxOutput {
  std::uint64_t bits;
  T& variable;
  GPULAB_SIM_INLINE void receive(std::uint64_t result) const {
    variable = from_bits<std::remove_cv_t<T>>(result);
  }
};

/// A float that may be a wgmma's accumulator. Naming it in a statement is no use of its value.
struct PtxAccumulator : PtxInput {};

template <class T>
GPULAB_SIM_INLINE PtxInput ptx_input(T value) {
  if constexpr (std::is_convertible_v<T, std::uint64_t> && !std::is_floating_point_v<T>) {
    return {static_cast<std::uint64_t>(value)};
  } else {
    return {to_bits(value)};
  }
}

template <bool IsInputToo, class T>
GPULAB_SIM_INLINE PtxOutput<T> ptx_output(T& variable) {
  return {IsInputToo ? ptx_input(variable).bits : 0, variable};
}

template <bool IsInputToo, class T>
GPULAB_SIM_INLINE auto ptx_accumulator(T& variable) {
  if constexpr (std::is_same_v<T, float>) {
    return PtxAccumulator{{reinterpret_cast<std::uint64_t>(&variable)}};
  } else {
    return ptx_output<IsInputToo>(variable);
  }
}

template <class... Operands>
inline constexpr bool are_accumulators[] = {std::is_same_v<Operands, PtxAccumulator>..., false};

template <class... Operands>
GPULAB_SIM_INLINE void inline_ptx(const char* text, Operands... operands) {
  std::uint64_t bits[] = {operands.bits..., 0};
  constexpr bool has_accumulators = (std::is_same_v<Operands, PtxAccumulator> || ...);
  abi::run_ptx(text, bits, sizeof...(operands),
               has_accumulators ? are_accumulators<Operands...> : nullptr);
  [[maybe_unused]] int index = 0;
  (operands.receive(bits[index++]), ...);
}

}  // namespace gpulab_sim

GPULAB_SIM_INLINE std::size_t __cvta_generic_to_shared(const void* pointer) {
  return gpulab_sim::abi::to_shared_address(pointer);
}
GPULAB_SIM_INLINE void* __cvta_shared_to_generic(std::size_t address) {
  return gpulab_sim::abi::from_shared_address(address);
}

#define GPULAB_SIM_SAME_ADDRESS(space)                                           \
  GPULAB_SIM_INLINE std::size_t __cvta_generic_to_##space(const void* pointer) { \
    return reinterpret_cast<std::size_t>(pointer);                               \
  }                                                                              \
  GPULAB_SIM_INLINE void* __cvta_##space##_to_generic(std::size_t address) {     \
    return reinterpret_cast<void*>(address);                                     \
  }
GPULAB_SIM_SAME_ADDRESS(global)
GPULAB_SIM_SAME_ADDRESS(constant)
GPULAB_SIM_SAME_ADDRESS(local)
#undef GPULAB_SIM_SAME_ADDRESS
