// Verilator's opinion of a sanitized source. It words errors better than Yosys does.
#pragma once

#include "gpulab/verilog/design.hpp"
#include "scratch_dir.hpp"

namespace gpulab::verilog {

struct Suspicion {
  int line;
  std::string message;
};

/// Throws a Fault for the first error. Returns what is legal, but may explain a wrong result: bits
/// that are cut off, and signals that nothing drives. The scratch folder must have the file, and
/// `parts`.
std::vector<Suspicion> lint(const ScratchDir& scratch_dir, const Source& source,
                            const Args& parts = {});

}  // namespace gpulab::verilog
