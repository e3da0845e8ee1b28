// Task 4: loads move four floats at a time, and the K tiles need few barriers.
#include <cstdint>
#include <gpulab/gpulab.hpp>

#include "matmul.hpp"

namespace {

// TODO: start from task 3. Read global and shared memory in whole float4 values, with single
// floats for a matrix whose rows are not aligned. Then save barriers: for example, keep two
// K tiles in shared memory, and fill one while you multiply the other.

}  // namespace

void matmul_prefetch(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: find out whether float4 loads are safe, and launch. Delete the next line.
  gpulab::not_started();
}
