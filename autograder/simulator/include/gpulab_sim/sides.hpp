// The checks that the rewriter adds to keep host code and device code apart, as nvcc and a GPU do.
#pragma once

#include <cstdint>

#include "qualifiers.hpp"

// Null in host code. As with threadIdx, each thread sees a constant.
extern "C" const __thread void* const gpulab_sim_thread;

namespace gpulab_sim {

/// Where a library call would run beside a GPU.
enum class Side : std::uint8_t { Host, Device, Unknown };

namespace abi {

/// `computes` is true of a lambda or an operator, which Thrust never calls on the host for an
/// algorithm that runs on the device. It does call constructors there, and all that they call.
void enter_host_function(const char* name, bool computes) noexcept;
void use_host_library(const char* name) noexcept;
void call_through_host_address() noexcept;

[[gnu::pure]] bool may_run_device_code() noexcept;
[[noreturn]] void refuse_device_function(const char* name) noexcept;

/// Set while a thread converts a kernel's arguments, which on a GPU is the host's work.
void set_converting_arguments(bool converting) noexcept;

/// Above `frame` lie the variables of the program that calls the library. It may be null.
void enter_library(const char* name, Side side = Side::Unknown,
                   const void* frame = nullptr) noexcept;
void leave_library(Side side = Side::Unknown) noexcept;
void use_in_library(const volatile void* array) noexcept;
void enter_functor() noexcept;
void leave_functor() noexcept;

/// `name` is that of a constant, type or function, or empty if the code itself differs.
void warn_of_arch(const char* name) noexcept;
bool refuse_arch_as_value() noexcept;

}  // namespace abi

GPULAB_SIM_INLINE constexpr void host_only(const char* name, bool computes) {
  if (!__builtin_is_constant_evaluated()) abi::enter_host_function(name, computes);
}

GPULAB_SIM_INLINE constexpr void uses_host_library(const char* name) {
  if (!__builtin_is_constant_evaluated()) abi::use_host_library(name);
}

GPULAB_SIM_INLINE constexpr void depends_on_arch(const char* name) {
  if (!__builtin_is_constant_evaluated()) abi::warn_of_arch(name);
}

GPULAB_SIM_INLINE constexpr bool runs_on_host() {
  return !__builtin_is_constant_evaluated() && gpulab_sim_thread == nullptr &&
         !abi::may_run_device_code();
}

GPULAB_SIM_INLINE constexpr void device_only(const char* name) {
  if (runs_on_host()) abi::refuse_device_function(name);
}

/// What the host gets when it takes the address of a device function.
template <auto Function, class Type = decltype(Function)>
struct HostAddress {
  static constexpr auto& call = *Function;
};
template <auto Function, class Result, class... Parameters>
struct HostAddress<Function, Result (*)(Parameters...)> {
  static Result call(Parameters... arguments) {
    abi::call_through_host_address();
    return Function(static_cast<Parameters&&>(arguments)...);
  }
};

/// The side of a Thrust policy, or of a base class of one.
template <class Policy>
inline constexpr Side side_of = Side::Unknown;
template <template <class> class Base, class Policy>
inline constexpr Side side_of<Base<Policy>> = side_of<Policy>;

/// While one lives whose side is not the host, the host works in the device's place: it may touch
/// device memory, and its accesses are checked and counted as the device's.
class LibraryCall {
 public:
  GPULAB_SIM_INLINE constexpr explicit LibraryCall(const char* name, Side side = Side::Unknown,
                                                   const void* frame = nullptr)
      : side_(side) {
    if (!__builtin_is_constant_evaluated()) abi::enter_library(name, side, frame);
  }
  GPULAB_SIM_INLINE constexpr ~LibraryCall() {
    if (!__builtin_is_constant_evaluated()) abi::leave_library(side_);
  }
  GPULAB_SIM_INLINE void uses(const volatile void* array) const {
    if (side_ == Side::Device) abi::use_in_library(array);
  }

 private:
  Side side_;
};

/// Lives while a lambda or a function object that Thrust may have been given runs.
struct DeviceFunctor {
  GPULAB_SIM_INLINE constexpr DeviceFunctor() {
    if (!__builtin_is_constant_evaluated() && gpulab_sim_thread == nullptr) abi::enter_functor();
  }
  GPULAB_SIM_INLINE constexpr ~DeviceFunctor() {
    if (!__builtin_is_constant_evaluated() && gpulab_sim_thread == nullptr) abi::leave_functor();
  }
};

}  // namespace gpulab_sim
