// A STAND-IN for the most used part of NVIDIA's cuBLAS: plain loops with the same names, results
// and status codes, which check their arguments. docs/library-stand-ins.md lists what is here.
#pragma once

#include "gpulab_sim/libraries/blas_copies.hpp"
#include "gpulab_sim/libraries/blas_handle.hpp"
#include "gpulab_sim/libraries/blas_matrices.hpp"
#include "gpulab_sim/libraries/blas_products.hpp"
#include "gpulab_sim/libraries/blas_vectors.hpp"
#include "library_types.h"

// NVIDIA's sample helpers look for this.
#define CUBLAS_API_H_
