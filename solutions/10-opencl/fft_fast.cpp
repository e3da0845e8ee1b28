// Challenge: Stockham's FFT with radix 4. A work-item keeps four points in registers, and local
// memory only passes them on between the five stages.
#include "tasks.hpp"

using namespace gpulab::opencl;

namespace {

const char* const source = R"(
#define SIZE 1024

// BEGIN SOLUTION
//| // TODO: write a kernel that makes fewer trips through local memory than task 5 does. The
//| // lecture's section "A faster FFT" has the ideas.
#define QUARTER (SIZE / 4)  // also the size of a group

float2 times(float2 a, float2 b) { return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

// The transform of four points needs no product: its twiddles are 1, -i, -1 and i.
void transform_four(float2* p) {
  const float2 even_sum = p[0] + p[2];
  const float2 even_difference = p[0] - p[2];
  const float2 odd_sum = p[1] + p[3];
  const float2 odd_difference = (float2)(p[1].y - p[3].y, p[3].x - p[1].x);  // times -i
  p[0] = even_sum + odd_sum;
  p[1] = even_difference + odd_difference;
  p[2] = even_sum - odd_sum;
  p[3] = even_difference - odd_difference;
}

__kernel void fft_fast(__global const float2* in, __global float2* out) {
  __local float2 points[SIZE];
  const int t = get_local_id(0);
  const int first = get_group_id(0) * SIZE + t;

  // Every stage reads points that are a quarter apart, so the first can read global memory.
  float2 own[4];
  for (int i = 0; i < 4; ++i) own[i] = in[first + i * QUARTER];
  transform_four(own);

  // Each later stage joins four transforms of `span` points. `own` holds point k of each.
#pragma unroll
  for (int span = 4; span < SIZE; span *= 4) {
    const int step = span / 4;
    const int place = 4 * t - 3 * (t & (step - 1));
    barrier(CLK_LOCAL_MEM_FENCE);  // or a point could be overwritten before it is read
    for (int i = 0; i < 4; ++i) points[place + i * step] = own[i];
    barrier(CLK_LOCAL_MEM_FENCE);  // or a point could be read before it is written
    for (int i = 0; i < 4; ++i) own[i] = points[t + i * QUARTER];

    const int k = t & (span - 1);
    const float half_turns = k * (0.5f / span);
    const float2 twiddle = (float2)(cospi(half_turns), -sinpi(half_turns));
    const float2 squared = times(twiddle, twiddle);
    own[1] = times(own[1], twiddle);
    own[2] = times(own[2], squared);
    own[3] = times(own[3], times(squared, twiddle));
    transform_four(own);
  }

  // The last stage leaves its points a quarter apart, and in their natural order.
  for (int i = 0; i < 4; ++i) out[first + i * QUARTER] = own[i];
}
// END SOLUTION
)";

}  // namespace

void fft_fast(Queue& queue, cl_mem in, cl_mem out, int batch) {
  // BEGIN SOLUTION
  //| // TODO: launch a group for each signal. Delete the next line.
  //| gpulab::not_started();
  constexpr int group_size = fft_size / 4;
  queue.launch(queue.kernel(source, "fft_fast"), {batch * group_size}, {group_size}, in, out);
  // END SOLUTION
}
