// Asynchronous copies from global to shared memory. Each takes effect only when it is waited for.
#pragma once

#include "cuda_awbarrier.h"
#include "cuda_runtime.h"
#include "gpulab_sim/abi.hpp"

GPULAB_SIM_INLINE void __pipeline_memcpy_async(void* to, const void* from, size_t bytes,
                                               size_t zeros = 0) {
  gpulab_sim::abi::pipeline_copy(to, from, bytes, zeros);
}
GPULAB_SIM_INLINE void __pipeline_arrive_on(__mbarrier_t* barrier) {
  gpulab_sim::abi::mbarrier_add_copies(barrier);
}
GPULAB_SIM_INLINE void __pipeline_commit() { gpulab_sim::abi::pipeline_commit(); }
GPULAB_SIM_INLINE void __pipeline_wait_prior(size_t batches_left) {
  gpulab_sim::abi::pipeline_wait(batches_left);
}
