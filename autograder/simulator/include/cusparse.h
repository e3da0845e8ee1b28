// A STAND-IN for the generic SpMV of NVIDIA's cuSPARSE: plain loops with the same names, results
// and status codes, which check their arguments. docs/library-stand-ins.md lists what is here.
#pragma once

#include "gpulab_sim/libraries/sparse_conversions.hpp"
#include "gpulab_sim/libraries/sparse_descriptors.hpp"
#include "gpulab_sim/libraries/sparse_handle.hpp"
#include "gpulab_sim/libraries/sparse_product.hpp"

// NVIDIA's sample helpers look for this.
#define CUSPARSEAPI
