// The card that is simulated.
#pragma once

#include <cstddef>

#include "support/cards.hpp"

namespace sim {

inline constexpr std::size_t kib = 1024;
inline constexpr std::size_t mib = 1024 * kib;

// These are the same on every card.
inline constexpr int warp_size = 32;
inline constexpr int max_block_threads = 1024;
inline constexpr int max_block_depth = 64;
inline constexpr int max_grid_width = 0x7fffffff;
inline constexpr int max_grid_height = 65535;

/// Whole warps, and no more than a block holds.
constexpr bool could_be_block_size(double threads) {
  return threads <= max_block_threads && static_cast<int>(threads) % warp_size == 0;
}

/// By default, a small card that takes every kernel of the course.
struct Card {
  const char* name = "gpulab simulator";
  int major = 7;
  int minor = 5;
  int multiprocessors = 8;
  int threads_per_multiprocessor = 2048;
  int blocks_per_multiprocessor = 32;
  std::size_t global_capacity = 4096 * mib;
  std::size_t constant_capacity = 64 * kib;
  std::size_t default_shared_limit = 48 * kib;
  std::size_t raised_shared_limit = 227 * kib;
  std::size_t shared_per_multiprocessor = 228 * kib;
  std::size_t max_parameter_bytes = 32764;
  std::size_t max_stack_limit = 512 * kib;
  const RealCard* timed = find_card("h100");  // the one whose times are estimated
};

Card modelled_on(const RealCard& real);

/// How many such blocks one multiprocessor holds, as far as threads and shared memory decide.
int blocks_per_multiprocessor(const Card& card, int block_size, std::size_t shared_bytes);

/// The one that GPULAB_GPU names, or else the default.
Card first_card();

}  // namespace sim
