// The contracts of tasks 2 to 6. product.hpp has that of task 1, and README.md says how each task
// is graded.
//
// Buffers belong to the queue's context, hold floats and do not overlap. An empty one is null. A
// result holds garbage on entry. A function that takes buffers need not wait for its kernels.
// Each call may be given another queue, in another context.
#pragma once

#include <gpulab/opencl.hpp>

/// In seconds, by the device's clock.
struct Profile {
  double upload = 0;    // how long the copies to the device ran, all together
  double kernel = 0;    // how long the kernels ran
  double download = 0;  // how long the copies to the host ran
  double total = 0;     // from when the first command was enqueued until the last one ended
};

/// out[i] = sqrt(x[i] * x[i] + y[i] * y[i]), for arrays in host memory and n up to 2^30. Copies
/// are commands of their own, so that they can be timed. `out` is complete on return. With n = 0
/// the pointers may be null, and every time is 0. `queue` was not made for profiling.
Profile profiled_lengths(gpulab::opencl::Queue& queue, const float* x, const float* y, float* out,
                         int n);

/// result[0] = values[0] + ... + values[n - 1], in any order. That is 0 for n = 0. n <= 2^30.
void sum(gpulab::opencl::Queue& queue, cl_mem values, int n, cl_mem result);

/// C = A B, where A is m x k, B is k x n and C is m x n, all row-major, with sums in any order.
/// m, n and k are from 0 to 32,768. With m or n = 0 there is nothing to do; with k = 0, C is zeros.
/// Values may be infinite.
void matmul(gpulab::opencl::Queue& queue, cl_mem a, cl_mem b, cl_mem c, int m, int n, int k);

inline constexpr int fft_size = 1024;

/// The Fourier transform of each of `batch` signals, which lie one after another. A signal is
/// 1,024 complex numbers, each as its real and then its imaginary part. For each signal,
///
///   out[k] = the sum over j < 1024 of in[j] * exp(-2 pi i j k / 1024),
///
/// with no scaling, and k in its natural order. batch is from 0 to 2^19; 0 leaves nothing to do.
void fft(gpulab::opencl::Queue& queue, cl_mem in, cl_mem out, int batch);

/// The same transforms, at nearly the speed of a copy.
void fft_fast(gpulab::opencl::Queue& queue, cl_mem in, cl_mem out, int batch);
