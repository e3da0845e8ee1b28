// Task 3: each work-group sums its share in local memory, and a second launch sums the sums.
#include <algorithm>

#include "tasks.hpp"

using namespace gpulab::opencl;

namespace {

const char* const source = R"(
// TODO: write a kernel in which each work-item adds up many values on its own, and its group
// then combines those sums by a tree in local memory.
)";

// Constants and helpers of your own can go here.

}  // namespace

void sum(Queue& queue, cl_mem values, int n, cl_mem result) {
  // TODO: launch the kernel, and then join the groups' sums on the device. queue.scratch() gives
  // working space. Delete the next line.
  gpulab::not_started();
}
