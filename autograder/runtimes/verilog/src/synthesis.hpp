// Maps an elaborated module to an iCE40 HX8K with Yosys, and places and routes it with nextpnr.
#pragma once

#include "gpulab/verilog/design.hpp"
#include "scratch_dir.hpp"

namespace gpulab::verilog {

Resources place_and_route(const ScratchDir& scratch_dir, const Source& source, double megahertz);

/// A design that was never placed is taken to fill the chip, and so meets no budget of LUTs.
Resources misfit(Resources resources, const std::string& message, const char* advice,
                 const std::vector<int>& lines = {});

}  // namespace gpulab::verilog
