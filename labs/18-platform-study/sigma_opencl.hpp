// The contract of task 2. sigma.hpp defines the filter.
#pragma once

#include <gpulab/opencl.hpp>

#include "sigma.hpp"

/// As sigma_openmp(), for buffers of `uchar` in the queue's context. An empty buffer is null. It
/// need not wait for its kernels. Each call may be given another queue, in another context.
void sigma_opencl(gpulab::opencl::Queue& queue, cl_mem in, cl_mem out, int width, int height,
                  int threshold);
