// Makes a program, or a library, of an elaborated module's simulation.
#pragma once

#include "workshop.hpp"

namespace gpulab::verilog {

/// Runs Verilator, and returns the compiler's arguments that bring in what it wrote. They define
/// gpulab_make_model(), a ModelMaker.
Args verilate(const Workshop& workshop, const std::string& module);

/// Runs the C++ compiler. Throws a Fault if the design is too much for it.
void run_compiler(const Workshop& workshop, Args arguments);

/// The option for a quick build with no optimisation.
std::string quick_option();

}  // namespace gpulab::verilog
