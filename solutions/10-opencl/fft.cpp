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

// BEGIN SOLUTION
//| // TODO: write a kernel in which a group loads one signal into local memory, runs the stages of
//| // butterflies there, and stores the result.
// exp(-i pi fraction)
float2 twiddle(float fraction) { return (float2)(cospi(fraction), -sinpi(fraction)); }

// Reverses the ten bits of an index: as sixteen, by swapping ever larger parts.
int reverse_bits(int index) {
  index = (index & 0x5555) << 1 | (index >> 1 & 0x5555);
  index = (index & 0x3333) << 2 | (index >> 2 & 0x3333);
  index = (index & 0x0f0f) << 4 | (index >> 4 & 0x0f0f);
  index = (index & 0x00ff) << 8 | index >> 8;
  return index >> (16 - STAGES);
}

__kernel void transform(__global const float2* in, __global float2* out) {
  __local float2 points[SIZE];
  const int t = get_local_id(0);
  const int items = get_local_size(0);
  const int first = get_group_id(0) * SIZE;

  // The shuffling falls on local memory, so that global memory is read in order.
  for (int i = t; i < SIZE; i += items) points[reverse_bits(i)] = in[first + i];

  // Each stage joins pairs of transforms of `span` points into ones of twice that.
  for (int span = 1; span < SIZE; span *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);  // or a butterfly could read a point of the stage before
    for (int butterfly = t; butterfly < SIZE / 2; butterfly += items) {
      const int k = butterfly & (span - 1);
      const int low = 2 * (butterfly - k) + k;
      const float2 even = points[low];
      const float2 odd = complex_product(points[low + span], twiddle((float)k / span));
      points[low] = even + odd;
      points[low + span] = even - odd;
    }
  }

  barrier(CLK_LOCAL_MEM_FENCE);  // or a point could be stored before the last stage has made it
  for (int i = t; i < SIZE; i += items) out[first + i] = points[i];
}
// END SOLUTION
)";

}  // namespace

void fft(Queue& queue, cl_mem in, cl_mem out, int batch) {
  // BEGIN SOLUTION
  //| // TODO: launch a group for each signal. Delete the next line.
  //| gpulab::not_started();
  constexpr int group_size = 256;
  queue.launch(queue.kernel(source, "transform"), {batch * group_size}, {group_size}, in, out);
  // END SOLUTION
}
