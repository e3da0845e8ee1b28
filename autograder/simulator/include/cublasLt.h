// A STAND-IN for the plain products of NVIDIA's cuBLASLt. See docs/library-stand-ins.md.
#pragma once

#include "cublas_v2.h"
#include "gpulab_sim/libraries/lt_product.hpp"
