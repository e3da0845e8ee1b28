// The SystemVerilog that is valid, but that a design may not use.
#pragma once

#include <string>

namespace gpulab::verilog {

/// Throws a Fault that says what to write instead. Newer versions of Yosys read some of this, and
/// Yosys 0.23 misreads some, so the verdict cannot be left to the one that is installed.
/// `text` is sanitized, and Verilator has accepted it.
void refuse_unsupported(const std::string& text);

}  // namespace gpulab::verilog
