// Task 5: a work-group takes one signal through all ten stages of its FFT in local memory.
#include "tasks.hpp"

using namespace gpulab::opencl;

namespace {

const char* const source = R"(
#define SIZE 1024
#define STAGES 10

// A float2 is a complex number: x is its real part.
float2 complex_product(float2 a, float2 b) {
  return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// TODO: write a kernel in which a group loads one signal into local memory, runs the stages of
// butterflies there, and stores the result.
)";

}  // namespace

void fft(Queue& queue, cl_mem in, cl_mem out, int batch) {
  // TODO: launch a group for each signal. Delete the next line.
  gpulab::not_started();
}
