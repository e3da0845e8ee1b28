// Makes a program, or a library, of an elaborated module's simulation.
#pragma once

#include "scratch_dir.hpp"

namespace gpulab::verilog {

/// Runs Verilator, and returns the compiler's arguments that bring in what it wrote. They define
/// gpulab_make_model(), a ModelMaker.
Args verilate(const ScratchDir& scratch_dir, const std::string& module);

/// Runs the C++ compiler. Throws a Fault if the design is too much for it.
void run_compiler(const ScratchDir& scratch_dir, Args arguments);

/// The option for a quick build with no optimisation.
std::string quick_option();

}  // namespace gpulab::verilog
