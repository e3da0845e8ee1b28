// Missing waits and fences around bulk copies and wgmma. Each kernel has its fault if `bad`.
// clang-format off
#include "../programs/hopper.cuh"
#include "cases.cuh"

#define KERNEL(name, threads)                                                                      \
  __global__ void __launch_bounds__(threads, 1) name(const __grid_constant__ CUtensorMap map, float* out, bool bad); \
  CASE(name) {                                                                                     \
    const Array<uint16_t> tensor(128 * 128);                                                       \
    const Array<float> out(threads);                                                               \
    name<<<1, threads>>>(encode({tensor.data()}), out.data(), !corrected);                         \
  }                                                                                                \
  __global__ void __launch_bounds__(threads, 1) name(const __grid_constant__ CUtensorMap map, float* out, bool bad)

// Declares two tiles and two barriers. The first tile starts as zeros, ready for wgmma.
#define PRELUDE(empty_count)                                                                       \
  __shared__ __align__(1024) uint16_t zeros[4096], tile[4096];                                     \
  __shared__ uint64_t full, empty;                                                                 \
  const bool leads = threadIdx.x == blockDim.x - 32;                                               \
  [[maybe_unused]] float sums[4] = {};                                                             \
  for (int i = threadIdx.x; i < 4096; i += blockDim.x) zeros[i] = 0;                               \
  if (leads) { INIT(full, 1); INIT(empty, empty_count); }                                          \
  PROXY_FENCE();                                                                                   \
  __syncthreads()

#define FETCH() if (leads) { EXPECT_BYTES(full, sizeof tile); LOAD(tile, map, 0, 0, full); }
#define FILL() for (int i = threadIdx.x; i < 4096; i += blockDim.x) tile[i] = 0
#define START(matrix) WGMMA_N8(sums, descriptor(matrix), descriptor(matrix))
#define MULTIPLY(matrix) WGMMA_FENCE(); START(matrix); COMMIT_PRODUCTS()
#define FINISH() WAIT_FOR_PRODUCTS(0); pin(sums); out[threadIdx.x] = sums[0]
#define FLUSH() COMMIT_STORES(); WAIT_FOR_STORES(0)

// Loads.

KERNEL(barrier_for_wait, 64) {
  PRELUDE(1);
  FETCH();
  __syncthreads();
  if (!bad) WAIT(full, 0);
  out[threadIdx.x] = tile[threadIdx.x];  // FAULT barrier_for_wait: race "__syncthreads() does not wait"
}

KERNEL(one_warp_waits, 128) {
  PRELUDE(1);
  FETCH();
  if (leads || !bad) WAIT(full, 0);
  MULTIPLY(tile);  // FAULT one_warp_waits: race "read before a bulk copy"
  FINISH();
}

KERNEL(stale_parity, 128) {
  PRELUDE(1);
  for (int round = 0; round < 2; ++round) {
    FETCH();
    WAIT(full, bad ? 0 : round);  // FAULT stale_parity: deadlock "Check the parity"
    MULTIPLY(tile);
    FINISH();
    __syncthreads();
  }
}

KERNEL(second_copy_unexpected, 64) {
  PRELUDE(1);
  if (leads) {
    EXPECT_BYTES(full, (bad ? 1 : 2) * sizeof tile);
    LOAD(zeros, map, 0, 0, full);
    LOAD(tile, map, 0, 0, full);  // FAULT second_copy_unexpected: race "the bytes of all copies"
  }
  WAIT(full, 0);
  out[threadIdx.x] = tile[threadIdx.x];
}

KERNEL(elements_for_bytes, 64) {
  PRELUDE(1);
  if (leads) EXPECT_BYTES(full, bad ? 4096 : 8192);  // FAULT elements_for_bytes: deadlock "expects 4096 bytes, and its copies bring 8192"
  if (leads) LOAD(tile, map, 0, 0, full);
  WAIT(full, 0);
}

KERNEL(first_parity, 64) {
  PRELUDE(1);
  if (leads) WAIT(empty, bad ? 0 : 1);  // FAULT first_parity: deadlock "a wait with 1 passes at once"
  FETCH();
  WAIT(full, 0);
}

KERNEL(arrival_count, 64) {
  PRELUDE(bad ? 64 : 2);
  if (threadIdx.x % 32 == 0) ARRIVE(empty);
  WAIT(empty, 0);  // FAULT arrival_count: deadlock "2 of 64 arrivals"
}

// Stages that are filled again too soon.

KERNEL(no_empty_barrier, 160) {
  PRELUDE(1);
  for (int round = 0; round < 3; ++round) {
    if (leads && !bad) WAIT(empty, (round + 1) % 2);
    FETCH();  // FAULT no_empty_barrier: race "overwritten"
    if (threadIdx.x >= 128) continue;
    WAIT(full, round % 2);
    MULTIPLY(tile);
    FINISH();
    if (threadIdx.x == 0) ARRIVE(empty);
  }
}

KERNEL(freed_early, 160) {
  PRELUDE(1);
  if (threadIdx.x < 128) {
    MULTIPLY(zeros);  // FAULT freed_early: race "while a wgmma may read it"
    if (bad) WAIT_FOR_PRODUCTS(1); else WAIT_FOR_PRODUCTS(0);
    if (threadIdx.x == 0) ARRIVE(empty);
    FINISH();
  } else if (leads) {
    WAIT(empty, 0);
    EXPECT_BYTES(full, sizeof zeros);
    LOAD(zeros, map, 0, 0, full);
    WAIT(full, 0);
  }
}

KERNEL(one_consumer_counted, 288) {
  PRELUDE(bad ? 1 : 2);
  if (threadIdx.x < 256) {
    MULTIPLY(zeros);
    FINISH();
    if (threadIdx.x == 0 || (threadIdx.x == 128 && !bad)) ARRIVE(empty);
  } else if (leads) {
    WAIT(empty, 0);
    zeros[0] = 1;  // FAULT one_consumer_counted: race "that barrier's count"
  }
}

KERNEL(readers_overtaken, 64) {
  PRELUDE(1);
  out[threadIdx.x] = zeros[threadIdx.x];
  if (bad) __syncwarp(); else __syncthreads();
  if (leads) { EXPECT_BYTES(full, sizeof zeros); LOAD(zeros, map, 0, 0, full); }  // FAULT readers_overtaken: race "bulk copy"
  WAIT(full, 0);
}

// Ordinary stores that wgmma or a bulk store reads.

KERNEL(no_proxy_fence, 128) {
  PRELUDE(1);
  FILL();  // FAULT no_proxy_fence: race "lacks its fence.proxy.async"
  if (!bad) PROXY_FENCE();
  __syncthreads();
  MULTIPLY(tile);
  FINISH();
}

KERNEL(only_leader_fences, 64) {
  PRELUDE(1);
  asm volatile("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0], {%1};" ::"r"(shared(zeros + 8 * threadIdx.x)), "r"(1) : "memory");  // FAULT only_leader_fences: race "lacks its fence.proxy.async"
  if (leads || !bad) PROXY_FENCE();
  __syncthreads();
  if (leads) { STORE(zeros, map, 0, 0); FLUSH(); }
}

KERNEL(fence_without_barrier, 128) {
  PRELUDE(1);
  FILL();
  PROXY_FENCE();
  if (!bad) asm volatile("bar.sync 1, 128;" ::: "memory");
  MULTIPLY(tile);  // FAULT fence_without_barrier: race "all must pass a barrier"
  FINISH();
}

// Bulk stores.

KERNEL(store_starts_early, 64) {
  PRELUDE(1);
  if (leads && bad) { STORE(zeros, map, 0, 0); COMMIT_STORES(); }
  if (!leads) zeros[threadIdx.x] = 1;  // FAULT store_starts_early: race "fence.proxy.async"
  PROXY_FENCE();
  __syncthreads();
  if (leads && !bad) STORE(zeros, map, 0, 0);
  FLUSH();
}

KERNEL(store_not_waited_for, 32) {
  PRELUDE(1);
  if (!leads) return;
  STORE(zeros, map, 0, 0);
  COMMIT_STORES();
  if (bad) WAIT_FOR_STORES(1); else WAIT_FOR_STORES(0);
  zeros[0] = 1;  // FAULT store_not_waited_for: race "A number above 0"
  WAIT_FOR_STORES(0);
}

KERNEL(store_not_committed, 32) {
  PRELUDE(1);
  if (!leads) return;
  STORE(zeros, map, 0, 0);
  if (!bad) COMMIT_STORES();
  WAIT_FOR_STORES(0);
  zeros[0] = 1;  // FAULT store_not_committed: race "committed before it"
}

KERNEL(others_do_not_wait, 64) {
  PRELUDE(1);
  if (leads) { STORE(zeros, map, 0, 0); FLUSH(); }
  if (!bad) __syncthreads();
  zeros[threadIdx.x] = 1;  // FAULT others_do_not_wait: race "barrier"
}

KERNEL(exits_early, 32) {
  PRELUDE(1);
  if (leads) STORE(zeros, map, 0, 0);  // FAULT exits_early: race "a block exits"
  COMMIT_STORES();
  if (!bad) WAIT_FOR_STORES(0);
}

KERNEL(same_target, 64) {
  PRELUDE(1);
  if (leads) { STORE(zeros, map, 0, 0); FLUSH(); }
  if (threadIdx.x == 0) { EXPECT_BYTES(full, sizeof tile); LOAD(tile, map, 0, bad ? 63 : 64, full); }  // FAULT same_target: race "device array"
  WAIT(full, 0);
}

// Accumulators.

KERNEL(sums_too_soon, 128) {
  PRELUDE(1);
  MULTIPLY(zeros);
  if (!bad) WAIT_FOR_PRODUCTS(0);
  pin(sums);
  out[threadIdx.x] = sums[3];  // FAULT sums_too_soon: race "only starts the product"
}

KERNEL(product_not_committed, 128) {
  PRELUDE(1);
  WGMMA_FENCE();
  START(zeros);
  if (!bad) COMMIT_PRODUCTS();
  FINISH();  // FAULT product_not_committed: race "wgmma.commit_group"
}

KERNEL(no_first_fence, 128) {
  PRELUDE(1);
  if (!bad) WGMMA_FENCE();
  START(zeros);  // FAULT no_first_fence: race "lacks its wgmma.fence"
  COMMIT_PRODUCTS();
  FINISH();
}

KERNEL(no_second_fence, 128) {
  PRELUDE(1);
  MULTIPLY(zeros);
  WAIT_FOR_PRODUCTS(0);
  pin(sums);
  sums[1] *= 2;  // FAULT no_second_fence: race "no fence since"
  if (!bad) WGMMA_FENCE();
  START(zeros);
  COMMIT_PRODUCTS();
  FINISH();
}

KERNEL(unset_sums, 128) {
  PRELUDE(1);
  float unset[4];
  for (int i = 0; i < 4 && !bad; ++i) unset[i] = 0;
  WGMMA_FENCE();
  WGMMA_N8(unset, descriptor(zeros), descriptor(zeros));  // FAULT unset_sums: uninitialized-read "`unset`"
  COMMIT_PRODUCTS();
  WAIT_FOR_PRODUCTS(0);
  pin(unset);
  out[threadIdx.x] = unset[0];
}

// Warpgroups and descriptors.

KERNEL(split_warpgroup, 256) {
  PRELUDE(1);
  if (threadIdx.x < (bad ? 32 : 128)) return;
  MULTIPLY(zeros);  // FAULT split_warpgroup: warp-mask "only 96 execute it"
  FINISH();
}

KERNEL(one_warp_skips, 128) {
  PRELUDE(1);
  if (threadIdx.x < 32 || !bad) WGMMA_FENCE();  // FAULT one_warp_skips: warp-mask "needs all 128"
  START(zeros);
  COMMIT_PRODUCTS();
  FINISH();
}

KERNEL(descriptor_by_warp, 128) {
  PRELUDE(1);
  MULTIPLY(zeros + (bad ? threadIdx.x / 32 * 16 : 16));  // FAULT descriptor_by_warp: warp-mask "different descriptors"
  FINISH();
}

KERNEL(past_the_tile, 128) {
  PRELUDE(1);
  MULTIPLY(zeros + (bad ? 512 : 0));  // FAULT past_the_tile: out-of-bounds "`zeros`"
  FINISH();
}

KERNEL(offset_for_address, 128) {
  PRELUDE(1);
  WGMMA_FENCE();
  WGMMA_N8(sums, descriptor(zeros), descriptor(zeros) & (bad ? ~0x3fffULL : ~0ULL));  // FAULT offset_for_address: out-of-bounds "in no shared array"
  COMMIT_PRODUCTS();
  FINISH();
}

KERNEL(unmasked_address, 128) {
  PRELUDE(1);
  WGMMA_FENCE();
  WGMMA_N8(sums, descriptor(zeros), descriptor(zeros) | (bad ? shared(zeros) / 16 : 0));  // FAULT unmasked_address: unsupported "0x3FFFF"
  COMMIT_PRODUCTS();
  FINISH();
}

KERNEL(too_many_registers, 384) {
  if (threadIdx.x < 128 && !bad) PTX("setmaxnreg.dec.sync.aligned.u32 24");
  else PTX("setmaxnreg.inc.sync.aligned.u32 240");  // FAULT too_many_registers: deadlock "at most 65536"
}

KERNEL(wrong_direction, 128) {
  PTX("setmaxnreg.dec.sync.aligned.u32 40");
  if (!bad) PTX("setmaxnreg.inc.sync.aligned.u32 48");
  else PTX("setmaxnreg.dec.sync.aligned.u32 48");  // FAULT wrong_direction: invalid-launch "48 registers after 40"
}
