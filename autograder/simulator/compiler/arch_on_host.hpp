// nvcc compiles a file twice, and defines __CUDA_ARCH__ only for the device. The simulator runs the
// device's version, and compares it with the host's to find host code that would differ.
#pragma once

#include <string>

#include "tokens.hpp"

namespace simcc {

/// Code to append to the program, which reports each such place when it starts.
std::string arch_on_host_reports(const Tokens& device, const Tokens& host);

}  // namespace simcc
