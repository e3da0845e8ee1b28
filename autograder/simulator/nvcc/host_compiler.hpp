// The g++ that `gpulab exec` puts on the PATH. It gives C++ files the simulator's headers and
// libraries, even where a build names those of a real toolkit.
#pragma once

#include "programs.hpp"

namespace nvcc {

/// Takes g++'s arguments.
bool run_host_compiler(const Words& arguments);

}  // namespace nvcc
