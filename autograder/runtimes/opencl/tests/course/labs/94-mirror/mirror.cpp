#include "mirror.hpp"

void mirror(gpulab::opencl::Queue& queue, cl_mem in, cl_mem out) {
  const char* source = R"(
    kernel void mirror(global const float* in, global float* out) {
      local float tile[64];
      const int t = get_local_id(0);
      tile[t] = in[t];
      barrier(CLK_LOCAL_MEM_FENCE);
      out[t] = 2 * tile[63 - t];
    })";
  queue.launch(queue.kernel(source, "mirror"), {64}, {64}, in, out);
}
