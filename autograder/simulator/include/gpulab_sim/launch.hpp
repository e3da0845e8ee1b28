// What the rewriter turns `kernel<<<shape>>>(arguments)` into.
#pragma once

#include <type_traits>

#include "abi.hpp"

namespace gpulab_sim {

// A GPU gets the bytes of a kernel's arguments, and runs no constructor or destructor on them.
// The C++ ABI passes an object that has either by its address, so a kernel that takes one can be
// called as if it took a reference, to a copy of those bytes.

template <class T>
constexpr bool passed_by_address =
    !std::is_reference_v<T> &&
    !(std::is_trivially_copy_constructible_v<T> &&
      (std::is_trivially_move_constructible_v<T> || !std::is_move_constructible_v<T>));

template <class T>
struct ObjectBytes {
  alignas(T) char bytes[sizeof(T)];
  GPULAB_SIM_INLINE operator T&() { return *reinterpret_cast<T*>(bytes); }
};

template <class Reference>
struct ObjectAddress {
  std::remove_reference_t<Reference>* address;
  GPULAB_SIM_INLINE operator Reference() const { return static_cast<Reference>(*address); }
};

template <class Parameter>
GPULAB_SIM_INLINE auto as_sent(std::remove_reference_t<Parameter>& argument) {
  if constexpr (std::is_reference_v<Parameter>) {
    return ObjectAddress<Parameter>{__builtin_addressof(argument)};
  } else if constexpr (passed_by_address<Parameter>) {
    return *reinterpret_cast<ObjectBytes<Parameter>*>(__builtin_addressof(argument));
  } else {
    return argument;
  }
}

template <class T>
GPULAB_SIM_INLINE const volatile void* data_pointer(const T& argument) {
  if constexpr (std::is_pointer_v<T> && !std::is_function_v<std::remove_pointer_t<T>>) {
    return argument;
  } else {
    return nullptr;
  }
}

template <class T>
GPULAB_SIM_INLINE double number_in(const T& argument) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    return static_cast<double>(argument);
  } else {
    return __builtin_nan("");
  }
}

struct LaunchSite {
  abi::LaunchShape shape;
  const char* name;

  template <class Call, class... Args>
  GPULAB_SIM_INLINE void run(const void* address, Call call, Args... args) const {
    const auto thread = [call, args...] {
      if constexpr (!std::is_pointer_v<Call>) abi::set_converting_arguments(true);
      call(Args(args)...);
    };
    const auto start = [](const void* copy) { (*static_cast<decltype(&thread)>(copy))(); };
    const volatile void* const pointers[] = {data_pointer(args)..., nullptr};
    const double numbers[] = {number_in(args)..., 0};
    abi::launch_kernel(
        shape, {name, address, start, &thread, sizeof thread, pointers, sizeof...(args), numbers});
  }
};

/// Stands for `kernel<<<shape>>>` when `kernel` is one function. The arguments are converted on
/// the host, as in a plain call, so NULL and braces work.
template <class Call, class... Parameters>
struct TypedLaunch {
  LaunchSite site;
  Call call;
  void (*kernel)(Parameters...);

  GPULAB_SIM_INLINE void operator()(Parameters... args) const {
    using Entry =
        void (*)(std::conditional_t<passed_by_address<Parameters>, Parameters&, Parameters>...);
    site.run(reinterpret_cast<void*>(kernel), reinterpret_cast<Entry>(kernel),
             as_sent<Parameters>(args)...);
  }

  template <class... Args>
  requires(sizeof...(Args) != sizeof...(Parameters))  // default arguments, or a mistake
      GPULAB_SIM_INLINE void
      operator()(Args... args) const {
    site.run(reinterpret_cast<void*>(kernel), call, args...);
  }
};

template <class Call, class... Parameters>
GPULAB_SIM_INLINE auto typed_launch(LaunchSite site, Call call, void (*kernel)(Parameters...)) {
  return TypedLaunch<Call, Parameters...>{site, call, kernel};
}

/// Accepts a kernel that is one function.
struct AnyKernel {
  template <class... Parameters>
  auto operator()(void (*kernel)(Parameters...)) const {
    return kernel;
  }
};

/// Picks the overload or instance with exactly these parameters.
template <class... Parameters>
struct KernelTaking {
  auto operator()(void (*kernel)(Parameters...)) const { return kernel; }
};

template <class Arg, class Reference>
using ReferenceIfObject =
    std::conditional_t<std::is_class_v<std::decay_t<Arg>>, Reference, std::decay_t<Arg>>;

/// Stands for `kernel<<<shape>>>` when the arguments decide which function `kernel` is.
template <class Find, class Call>
struct OpenLaunch {
  LaunchSite site;
  Find find;
  Call call;

  template <class... Args>
  GPULAB_SIM_INLINE void operator()(Args&&... args) const {
    if constexpr ((std::is_class_v<std::decay_t<Args>> || ...)) {
      launch_first_of<KernelTaking<std::decay_t<Args>...>,
                      KernelTaking<ReferenceIfObject<Args, Args&>...>,
                      KernelTaking<ReferenceIfObject<Args, const std::decay_t<Args>&>...>>(args...);
    } else {
      site.run(nullptr, call, args...);
    }
  }

  // How an object is passed depends on the parameter's type, so try the likely signatures.
  template <class Signature, class... Others, class... Args>
  GPULAB_SIM_INLINE void launch_first_of(Args&... args) const {
    if constexpr (std::is_invocable_v<Find, Signature>) {
      typed_launch(site, call, find(Signature{}))(args...);
    } else if constexpr (sizeof...(Others) > 0) {
      launch_first_of<Others...>(args...);
    } else {
      site.run(nullptr, call, args...);
    }
  }
};

template <class Find, class Call>
GPULAB_SIM_INLINE auto prepare_launch(const char* name, Find find, Call call,
                                      abi::LaunchShape shape) {
  if constexpr (std::is_invocable_v<Find, AnyKernel>) {
    return typed_launch({shape, name}, call, find(AnyKernel{}));
  } else {
    return OpenLaunch<Find, Call>{{shape, name}, find, call};
  }
}

}  // namespace gpulab_sim
