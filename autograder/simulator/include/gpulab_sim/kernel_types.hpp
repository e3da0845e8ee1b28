// Tells the runtime a kernel's parameter types, which cudaLaunchKernel cannot see in a void*.
#pragma once

#include <utility>

#include "launch.hpp"

namespace gpulab_sim {

template <std::size_t Size>
struct KernelName {
  constexpr KernelName(const char (&name)[Size]) {
    for (std::size_t i = 0; i < Size; ++i) text[i] = name[i];
  }
  char text[Size]{};
};

/// A reference is passed as a pointer.
template <class T>
using Stored = std::conditional_t<std::is_reference_v<T>, std::remove_reference_t<T>*, T>;

template <class Kernel>
struct ArgumentArray;

template <class... Parameters>
struct ArgumentArray<void (*)(Parameters...)> {
  static constexpr std::size_t count = sizeof...(Parameters);

  template <auto Kernel, KernelName Name>
  static void launch(const abi::LaunchShape& shape, void* const* arguments) {
    using Entry = void (*)(
        std::conditional_t<passed_by_address<Parameters>, Parameters&, Stored<Parameters>>...);
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      void* const address = reinterpret_cast<void*>(Kernel);
      LaunchSite{shape, Name.text}.run(
          address, reinterpret_cast<Entry>(address),
          as_sent<Stored<Parameters>>(*static_cast<Stored<Parameters>*>(arguments[Index]))...);
    }
    (std::index_sequence_for<Parameters...>());
  }
};

/// Initialised before main(), for each kernel that the rewriter has marked.
template <auto Kernel, KernelName Name, int MaxThreads,
          class Array = ArgumentArray<decltype(Kernel)>>
inline const bool is_described = abi::add_kernel(reinterpret_cast<void*>(Kernel),
                                                 {Name.text, MaxThreads, Array::count,
                                                  Array::template launch<Kernel, Name>});

}  // namespace gpulab_sim
