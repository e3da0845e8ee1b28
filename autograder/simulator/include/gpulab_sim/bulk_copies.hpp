// libcu++'s spellings of the bulk copies, for <cuda/barrier>.
#pragma once

#include "cuda.h"

namespace cuda::device {

GPULAB_SIM_INLINE void barrier_expect_tx(barrier<thread_scope_block>& awaited,
                                         ::std::ptrdiff_t bytes) {
  gpulab_sim::abi::mbarrier_expect_bytes(&awaited, bytes);
}

[[nodiscard]] GPULAB_SIM_INLINE auto barrier_arrive_tx(barrier<thread_scope_block>& awaited,
                                                       ::std::ptrdiff_t arrivals,
                                                       ::std::ptrdiff_t bytes) {
  barrier_expect_tx(awaited, bytes);
  return awaited.arrive(arrivals);
}

namespace experimental {

template <class... Inputs>
GPULAB_SIM_INLINE void gpulab_ptx(const char* text, Inputs... inputs) {
  gpulab_sim::inline_ptx(text, gpulab_sim::ptx_input(inputs)...);
}

GPULAB_SIM_INLINE void fence_proxy_async_shared_cta() { gpulab_ptx("fence.proxy.async;"); }
GPULAB_SIM_INLINE void cp_async_bulk_commit_group() { gpulab_ptx("cp.async.bulk.commit_group;"); }
template <int GroupsLeft>
GPULAB_SIM_INLINE void cp_async_bulk_wait_group_read() {
  gpulab_ptx("cp.async.bulk.wait_group.read %0;", GroupsLeft);
}

GPULAB_SIM_INLINE void cp_async_bulk_global_to_shared(void* to, const void* from,
                                                      ::std::uint32_t bytes,
                                                      barrier<thread_scope_block>& awaited) {
  gpulab_ptx("cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];",
             to, from, bytes, &awaited);
}
GPULAB_SIM_INLINE void cp_async_bulk_shared_to_global(void* to, const void* from,
                                                      ::std::uint32_t bytes) {
  gpulab_ptx("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;", to, from, bytes);
}

GPULAB_SIM_INLINE void cp_async_bulk_tensor_2d_global_to_shared(
    void* to, const CUtensorMap* map, int x, int y, barrier<thread_scope_block>& awaited) {
  gpulab_ptx(
      "cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes "
      "[%0], [%1, {%2, %3}], [%4];",
      to, map, x, y, &awaited);
}
GPULAB_SIM_INLINE void cp_async_bulk_tensor_2d_shared_to_global(const CUtensorMap* map, int x,
                                                                int y, const void* from) {
  gpulab_ptx("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];", map, x,
             y, from);
}

}  // namespace experimental
}  // namespace cuda::device
