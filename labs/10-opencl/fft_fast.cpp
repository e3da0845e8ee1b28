// Challenge: Stockham's FFT with radix 4. A work-item keeps four points in registers, and local
// memory only passes them on between the five stages.
#include "tasks.hpp"

using namespace gpulab::opencl;

namespace {

const char* const source = R"(
#define SIZE 1024

// TODO: write a kernel that makes fewer trips through local memory than task 5 does. The
// lecture's section "A faster FFT" has the ideas.
)";

}  // namespace

void fft_fast(Queue& queue, cl_mem in, cl_mem out, int batch) {
  // TODO: launch a group for each signal. Delete the next line.
  gpulab::not_started();
}
