// What the rest of the harness needs to know of the arrays on the device.
#pragma once

#include "../plugin/watcher.hpp"
#include "array_state.hpp"

namespace harness::opencl {

/// What kernels have touched of an array that is not empty. Only under Oclgrind.
watch::Coverage coverage_of(const Array::State& array);

}  // namespace harness::opencl
