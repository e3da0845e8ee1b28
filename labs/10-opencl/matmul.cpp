// Task 4: a work-group fetches tiles of A and B once, and all its work-items use them.
#include <string>

#include "tasks.hpp"

using namespace gpulab::opencl;

namespace {

const char* const source = R"(
// TODO: write a kernel in which a group computes one tile of C. It walks along k, and at each
// stop copies a tile of A and a tile of B into local memory and multiplies those.
)";

// Constants and helpers of your own can go here.

}  // namespace

void matmul(Queue& queue, cl_mem a, cl_mem b, cl_mem c, int m, int n, int k) {
  // TODO: launch a group for each tile of C. Delete the next line.
  gpulab::not_started();
}
