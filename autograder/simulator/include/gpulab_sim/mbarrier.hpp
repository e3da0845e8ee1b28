// A barrier in 8 bytes of memory, at which arriving and waiting are separate steps. It is PTX's
// mbarrier, and lies under cuda::barrier and cuda::pipeline.
#pragma once

#include <cstdint>

#include "abi.hpp"

namespace gpulab_sim::abi {

/// The barrier's bytes. A token is their value just before an arrival.
struct BarrierState {
  std::uint64_t pending : 21;
  std::uint64_t expected : 21;
  std::uint64_t phase : 21;
  std::uint64_t has_copies : 1;  // some may have to be finished by the next wait
};
inline constexpr std::uint32_t most_arrivals = (1 << 20) - 1;

void mbarrier_init(void* barrier, std::uint64_t count) noexcept;

/// Returns a token. With `drops`, later phases expect `count` fewer arrivals.
std::uint64_t mbarrier_arrive(void* barrier, std::uint64_t count = 1, bool drops = false) noexcept;

/// The running phase ends only after the thread's asynchronous copies so far. This is no arrival.
void mbarrier_add_copies(void* barrier) noexcept;

/// The running phase ends only after bulk copies have brought that many more bytes.
void mbarrier_expect_bytes(void* barrier, std::uint64_t bytes) noexcept;

/// Whether the phase of that parity has ended. Other threads run first, until it has if `blocks`.
bool mbarrier_wait(const void* barrier, bool parity, bool blocks) noexcept;

GPULAB_SIM_INLINE bool token_parity(std::uint64_t token) { return (token >> 42 & 1) != 0; }
GPULAB_SIM_INLINE std::uint32_t token_pending(std::uint64_t token) { return token % (1 << 21); }

}  // namespace gpulab_sim::abi
