// The contract of task 1, which is written with OpenCL's own calls.
//
// Any n from 0 to 2^30 is allowed. With n = 0 there is nothing to do, and the arrays may be null.
// If an OpenCL call that creates, builds, sets, enqueues or waits fails, these functions throw.
#pragma once

#include <gpulab/opencl_error.hpp>

/// What takes long to make, and is therefore made once.
struct Multiplier {
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  cl_program program = nullptr;
  cl_kernel kernel = nullptr;
};

/// Makes all four, for the first device, of any type, of the first platform. If the program does
/// not build, the exception's text holds the whole build log.
Multiplier set_up();

/// Enqueues out[i] = a[i] * b[i] for buffers of that context, and need not wait.
void multiply_buffers(const Multiplier& multiplier, cl_mem a, cl_mem b, cl_mem out, int n);

/// The same for arrays in host memory. `out` is complete on return.
void multiply_arrays(const Multiplier& multiplier, const float* a, const float* b, float* out,
                     int n);

/// Releases all that set_up() made.
void tear_down(const Multiplier& multiplier);
