// Small groups, an interleaved tree in an array of fixed size, and a float atomic that is made of
// compare-and-swap.
#include "tasks.hpp"

static const char* const text = R"cl(
inline void add_atomically(volatile global float* total, float value) {
  union { uint bits; float real; } seen, next;
  do {
    seen.real = *total;
    next.real = seen.real + value;
  } while (atomic_cmpxchg((volatile global uint*)total, seen.bits, next.bits) != seen.bits);
}

kernel void add_all(global float* total, global const float* v, uint n) {
  local float tree[64];
  const uint id = get_local_id(0);
  const uint first = get_group_id(0) * 512;
  float2 pair;
  pair.x = 0;
  pair.y = 0;
  for (uint i = first + 2 * id; i < min(n, first + 512); i += 128) {
    pair += i + 1 < n ? vload2(0, v + i) : (float2)(v[i], 0);
  }
  tree[id] = pair.x + pair.y;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  for (uint gap = 1; gap < 64; gap <<= 1) {
    if (id % (2 * gap) == 0) tree[id] += tree[id + gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (id == 0) add_atomically(total, tree[0]);
}
)cl";

void sum(gpulab::opencl::Queue& queue, cl_mem values, int n, cl_mem result) {
  const float zero = 0;
  gpulab::opencl::check(clEnqueueFillBuffer(queue, result, &zero, 4, 0, 4, 0, nullptr, nullptr));
  queue.launch(queue.kernel(text, "add_all"), {(n + 511) / 512 * 64}, {64}, result, values, n);
}
