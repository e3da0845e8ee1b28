// nvcc compiles a file twice, and defines __CUDA_ARCH__ only for the device. The simulator runs the
// device's version, and compares it with the host's to find host code that would differ.
#pragma once

#include <string>

#include "edits.hpp"

namespace simcc {

/// `host` is the same source as `device`, preprocessed without the macro. Each host function that
/// depends on it gets a report at its start, and each function for both sides gets the host's body
/// too. Returns code for the end of the file.
std::string report_arch_on_host(const Tokens& device, const Tokens& host, Edits& edits);

}  // namespace simcc
