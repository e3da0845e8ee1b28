// Turns preprocessed CUDA into C++ that calls the simulator (see gpulab_sim/language.hpp).
#pragma once

#include <string>

#include "host_functions.hpp"
#include "tokens.hpp"

namespace simcc {

/// Text with no CUDA in it comes back unchanged.
std::string rewrite(const Tokens& tokens, SourceFacts facts = {});

}  // namespace simcc
