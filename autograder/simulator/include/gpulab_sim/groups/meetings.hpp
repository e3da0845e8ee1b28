// The runtime's barriers for groups of more than a warp. An arrival returns a token for the wait.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gpulab_sim::abi {

/// A tile is `threads` neighbours in a block. Each of its warps may bring a value of at most
/// `most_tile_bytes`, and the wait gives all of those in order.
inline constexpr std::size_t most_tile_bytes = 32;
std::uint64_t arrive_in_tile(unsigned threads, const void* value = nullptr,
                             std::size_t bytes = 0) noexcept;
void wait_in_tile(unsigned threads, std::uint64_t token, void* values = nullptr,
                  std::size_t bytes = 0) noexcept;

[[noreturn]] void fail_tile_size(unsigned threads) noexcept;

/// Every thread calls these, the first after a __syncthreads() and the second before one.
std::uint64_t arrive_in_grid() noexcept;
void wait_in_grid(std::uint64_t token) noexcept;
bool is_cooperative_launch() noexcept;

}  // namespace gpulab_sim::abi
