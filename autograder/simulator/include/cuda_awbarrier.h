// The C functions for a barrier at which arriving and waiting are separate, and their older class.
#pragma once

#include "cuda_runtime.h"
#include "gpulab_sim/mbarrier.hpp"

using __mbarrier_t = std::uint64_t;
using __mbarrier_token_t = std::uint64_t;

GPULAB_SIM_INLINE constexpr unsigned __mbarrier_maximum_count() { return (1 << 14) - 1; }
GPULAB_SIM_INLINE void __mbarrier_init(__mbarrier_t* barrier, unsigned count) {
  gpulab_sim::abi::mbarrier_init(barrier, count);
}
GPULAB_SIM_INLINE void __mbarrier_inval(__mbarrier_t* barrier) { *barrier = 0; }
GPULAB_SIM_INLINE __mbarrier_token_t __mbarrier_arrive(__mbarrier_t* barrier) {
  return gpulab_sim::abi::mbarrier_arrive(barrier);
}
GPULAB_SIM_INLINE __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t* barrier) {
  return gpulab_sim::abi::mbarrier_arrive(barrier, 1, true);
}
GPULAB_SIM_INLINE unsigned __mbarrier_token_pending_count(__mbarrier_token_t token) {
  return gpulab_sim::abi::token_pending(token);
}
GPULAB_SIM_INLINE bool __mbarrier_test_wait_parity(__mbarrier_t* barrier, bool parity) {
  return gpulab_sim::abi::mbarrier_wait(barrier, parity, false);
}
GPULAB_SIM_INLINE bool __mbarrier_test_wait(__mbarrier_t* barrier, __mbarrier_token_t token) {
  return __mbarrier_test_wait_parity(barrier, gpulab_sim::abi::token_parity(token));
}
GPULAB_SIM_INLINE bool __mbarrier_try_wait_parity(__mbarrier_t* barrier, bool parity,
                                                  unsigned /*nanoseconds*/) {
  return __mbarrier_test_wait_parity(barrier, parity);
}
GPULAB_SIM_INLINE bool __mbarrier_try_wait(__mbarrier_t* barrier, __mbarrier_token_t token,
                                           unsigned /*nanoseconds*/) {
  return __mbarrier_test_wait(barrier, token);
}

namespace nvcuda::experimental {

class awbarrier {
 public:
  struct arrival_token {
    __mbarrier_token_t bits;
    GPULAB_SIM_INLINE unsigned pending_count() const {
      return __mbarrier_token_pending_count(bits);
    }
  };

  static constexpr unsigned max() { return __mbarrier_maximum_count(); }
  GPULAB_SIM_INLINE arrival_token arrive() { return {__mbarrier_arrive(&state)}; }
  GPULAB_SIM_INLINE arrival_token arrive_and_drop() { return {__mbarrier_arrive_and_drop(&state)}; }
  GPULAB_SIM_INLINE void wait(arrival_token token) {
    gpulab_sim::abi::mbarrier_wait(&state, gpulab_sim::abi::token_parity(token.bits), true);
  }
  GPULAB_SIM_INLINE void arrive_and_wait() { wait(arrive()); }
  GPULAB_SIM_INLINE bool try_wait(arrival_token token, unsigned /*limit*/) {
    return __mbarrier_test_wait(&state, token.bits);
  }
  GPULAB_SIM_INLINE bool try_wait_parity(bool parity, unsigned /*limit*/) {
    return __mbarrier_test_wait_parity(&state, parity);
  }
  GPULAB_SIM_INLINE bool timed_wait(arrival_token token, unsigned limit) {
    return try_wait(token, limit);
  }
  GPULAB_SIM_INLINE bool timed_wait_parity(bool parity, unsigned limit) {
    return try_wait_parity(parity, limit);
  }

  __mbarrier_t state;
};

GPULAB_SIM_INLINE void init(awbarrier* barrier, unsigned count) {
  __mbarrier_init(&barrier->state, count);
}
GPULAB_SIM_INLINE void inval(awbarrier* barrier) { __mbarrier_inval(&barrier->state); }

}  // namespace nvcuda::experimental
