// Stockham's form, which goes back and forth between two arrays and needs no bit reversal, with
// twiddles from a table that the host makes, and whole-group copies in and out.
#include <cmath>
#include <numbers>
#include <vector>

#include "tasks.hpp"

static const char* const text = R"(
kernel void stockham(global const float2* in, global float2* out, constant float2* table) {
  local float2 one[1024], other[1024];
  local float2* from = one;
  local float2* to = other;
  event_t copy = async_work_group_copy(from, in + 1024 * get_group_id(1), 1024, 0);
  wait_group_events(1, &copy);
  for (uint p = 1; p < 1024; p <<= 1) {
    for (uint i = get_local_id(0); i < 512; i += 64) {
      const uint k = i % p;
      const float2 w = table[k * (512 / p)], a = from[i], b = from[i + 512];
      const float2 turned = b.x * w + b.y * (float2)(-w.y, w.x);
      to[2 * i - k] = a + turned;
      to[2 * i - k + p] = a - turned;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    local float2* done = to;
    to = from;
    from = done;
  }
  copy = async_work_group_copy(out + 1024 * get_group_id(1), from, 1024, 0);
  wait_group_events(1, &copy);
}
)";

void fft(gpulab::opencl::Queue& queue, cl_mem in, cl_mem out, int batch) {
  std::vector<float> twiddles;
  for (int k = 0; k < 512; ++k) {
    twiddles.push_back(static_cast<float>(std::cos(std::numbers::pi * k / 512)));
    twiddles.push_back(static_cast<float>(-std::sin(std::numbers::pi * k / 512)));
  }
  const gpulab::opencl::Buffer<float> table(queue, twiddles);
  queue.launch(queue.kernel(text, "stockham"), {64, batch}, {64, 1}, in, out, table);
}
