// Turns a source into the one netlist that is both simulated and synthesised.
#pragma once

#include "gpulab/verilog/design.hpp"
#include "scratch_dir.hpp"

namespace gpulab::verilog {

/// The scratch folder's files with a module's netlist, as RTLIL and as Verilog.
inline std::string rtlil_file(const std::string& module) { return module + ".il"; }
inline std::string netlist_file(const std::string& module) { return module + "-netlist.v"; }

/// Writes both. `parts` are modules that were elaborated before. Throws a Fault unless the source
/// is a synchronous circuit. A skeleton is only parsed: the result is its not_started() line, or 0.
int elaborate(const ScratchDir& scratch_dir, const Source& source, const Args& parts = {});

}  // namespace gpulab::verilog
