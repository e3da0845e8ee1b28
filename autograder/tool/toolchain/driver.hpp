// NVIDIA's libraries are loaded as the tool runs, since most machines lack them.
#pragma once

#include <dlfcn.h>

namespace gpulab::tool {

/// Calls a function of a library from dlopen(). Each of NVIDIA's returns 0 for success.
template <typename... Arguments>
int call_driver(void* driver, const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name));
  return function != nullptr ? function(arguments...) : -1;
}

}  // namespace gpulab::tool
