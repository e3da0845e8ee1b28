#pragma once

#include <gpulab/opencl.hpp>

/// out[i] = 2 * in[63 - i]
void mirror(gpulab::opencl::Queue& queue, cl_mem in, cl_mem out);
