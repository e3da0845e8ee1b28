// A STAND-IN for NVIDIA's cuRAND, whose XORWOW and Philox generators give the same numbers here.
// docs/library-stand-ins.md lists what is here.
#pragma once

#include "gpulab_sim/libraries/random_distributions.hpp"
#include "gpulab_sim/libraries/random_generator.hpp"
#include "library_types.h"

// NVIDIA's sample helpers look for this.
#define CURAND_H_
